import { diffLines } from '@anabranch/trees'
import { loneComment, type SyntaxEntry } from './entries.ts'
import { compareWords, countWords } from './words.ts'

/** A version's entries in order, each under an id that it has in every version. */
export type Matched = ReadonlyMap<string, SyntaxEntry>

const MAX_COMPARED = 2500
const MIN_RENAMED_WORDS = 5

const nameOf = ({ identity }: SyntaxEntry) => identity && `name ${identity.name}`

/** Numbers the repeats of a label, which makes it an id. */
function numbered(labels: readonly string[]): string[] {
  const seen = new Map<string, number>()
  return labels.map((label) => {
    seen.set(label, (seen.get(label) ?? 0) + 1)
    return `${seen.get(label)} ${label}`
  })
}

/** Finds the same entry in each version: by its name, or else by its place among those of `versions[anchor]`. */
export function matchEntries(versions: readonly (readonly SyntaxEntry[])[], anchor: number): Matched[] {
  const lists = withoutRepeatedNames(versions[anchor]?.length ? withHeadingsApart(versions) : versions)
  const base = lists[anchor] ?? []
  if (base.length === 0) {
    const label = (entry: SyntaxEntry) => nameOf(entry) ?? `type ${entry.span?.node.type}`
    return lists.map((list) => byId(numbered(list.map(label)), list))
  }
  const label = (entry: SyntaxEntry) => nameOf(entry) ?? `text ${entry.body}`
  const baseLabels = base.map(label)
  const baseIds = numbered(baseLabels)
  return lists.map((list) => {
    const labels = list.map(label)
    const ids: (string | undefined)[] = []
    let shift = 0
    const keepUntil = (end: number) => {
      while (ids.length < end) ids.push(baseIds[ids.length - shift])
    }
    for (const { oldStart, oldEnd, newStart, newEnd } of diffLines(baseLabels, labels)) {
      keepUntil(newStart)
      // An entry whose name is still in use has moved, and is neither edited nor renamed.
      const unlessIn = (others: string[]) => (entry: SyntaxEntry) =>
        entry.identity && others.includes(label(entry)) ? null : entry
      const removed = base.slice(oldStart, oldEnd).map(unlessIn(labels))
      const added = list.slice(newStart, newEnd).map(unlessIn(baseLabels))
      for (const index of pairEdited(removed, added))
        ids.push(index < 0 ? undefined : baseIds[oldStart + index])
      shift = newEnd - oldEnd
    }
    keepUntil(list.length)
    const fresh = numbered(
      list.map((entry, index) => (ids[index] ? '' : (nameOf(entry) ?? `new ${entry.body}`))),
    )
    return byId(
      fresh.map((id, index) => ids[index] ?? id),
      list,
    )
  })
}

const byId = (ids: readonly string[], list: readonly SyntaxEntry[]): Matched =>
  new Map(ids.map((id, index) => [id, list[index] as SyntaxEntry]))

/** Overloads and the like cannot be told apart by name. Imports of one module can, by their text. */
function withoutRepeatedNames(lists: readonly (readonly SyntaxEntry[])[]): SyntaxEntry[][] {
  const repeated = new Set<string | undefined>()
  for (const list of lists) {
    const seen = new Set<string | undefined>()
    for (const name of list.map(nameOf)) (seen.has(name) ? repeated : seen).add(name)
  }
  return lists.map((list) =>
    list.map((entry) => {
      const { identity, body } = entry
      if (!repeated.has(nameOf(entry))) return entry
      return { ...entry, identity: identity?.kind === 'import' ? { ...identity, name: body } : undefined }
    }),
  )
}

/** A comment that stays put while the entry below it changes is a heading, such as a file's licence. */
function withHeadingsApart(lists: readonly (readonly SyntaxEntry[])[]): SyntaxEntry[][] {
  const isHeading = ({ lead }: SyntaxEntry) => {
    if (!/^(\/[/*]|#(?!\[))/.test(lead)) return false
    const below = lists
      .filter((list) => list.length > 0)
      .map((list) => list.filter((entry) => entry.lead === lead))
    const [first = []] = below
    return (
      below.every((found) => found.length === 1) &&
      below.some(([entry]) => entry && first[0] && nameOf(entry) !== nameOf(first[0]))
    )
  }
  return lists.map((list) =>
    list.flatMap((entry) => {
      if (!isHeading(entry)) return [entry]
      const comment = entry.lead.trimEnd()
      return [loneComment(entry.gap, comment), { ...entry, gap: entry.lead.slice(comment.length), lead: '' }]
    }),
  )
}

/** For each added entry, the index of the removed one that it is an edit of, or -1. */
function pairEdited(
  removed: readonly (SyntaxEntry | null)[],
  added: readonly (SyntaxEntry | null)[],
): number[] {
  const inPlace = removed.length === added.length
  const isPart = (entry: SyntaxEntry | null) => entry?.span && !entry.identity && !entry.isStatement
  if (inPlace && removed.every(isPart) && added.every(isPart)) return [...added.keys()]
  if (removed.length * added.length > MAX_COMPARED) return added.map(() => -1)

  const wordsOf = (entries: readonly (SyntaxEntry | null)[]) =>
    entries.map((entry) => countWords(entry?.body ?? ''))
  const [oldWords, newWords] = [wordsOf(removed), wordsOf(added)]
  const scores = added.map((now, row) =>
    removed.map((old, column) => {
      if (!old?.span || !now?.span || old.span.node.type !== now.span.node.type) return 0
      const { shared, shorter, longer } = compareWords(
        oldWords[column] ?? new Map(),
        newWords[row] ?? new Map(),
      )
      const isAlike =
        old.identity || now.identity
          ? [old, now].every(({ identity }) => identity?.kind === 'definition') &&
            shared >= Math.max(MIN_RENAMED_WORDS, 0.75 * longer)
          : shared > 0 && shared >= shorter / 2
      // Between equally good matches, the one in the same place wins.
      return isAlike ? shared / longer + (inPlace && row === column ? 0.001 : 0) : 0
    }),
  )
  let last = -1
  return scores.map((row) => {
    const best = Math.max(0, ...row)
    const column = row.indexOf(best)
    const rivals = [...row, ...scores.map((other) => other[column] ?? 0)].filter((score) => score >= best)
    if (best === 0 || rivals.length > 2 || column <= last) return -1
    last = column
    return column
  })
}
