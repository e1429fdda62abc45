import { firstValue, mapVersions, narrow, sideValues, type Versions } from '../terms/versions.ts'
import { indentAt, type SyntaxEntry } from './entries.ts'
import type { Matched } from './match.ts'

export interface MergedEntry {
  readonly id: string
  /** As one of the sides has it. */
  readonly entry: SyntaxEntry
  /** Its comments above and its body. */
  readonly text: string
  readonly trail: string
}

/** Two entries that follow one another in some version. */
interface Neighbours {
  readonly before: string | undefined
  readonly previous: SyntaxEntry | undefined
  readonly id: string
  readonly entry: SyntaxEntry
}

function neighboursIn(list: Matched): Neighbours[] {
  const all = [...list]
  return all.map(([id, entry], index) => ({
    before: all[index - 1]?.[0],
    previous: all[index - 1]?.[1],
    id,
    entry,
  }))
}

/** Merges the values of the sides that have one. Layout is not worth a conflict, so the first of them wins. */
function vote(opinions: Versions<string | undefined>): string | undefined {
  const sides = opinions.sides.filter((side) => opinions.values[side] !== undefined)
  return sides.length > 0 ? firstValue(narrow({ ...opinions, sides })) : undefined
}

/** Joins merged entries with the blank space and commas that their new neighbours call for. Null if unsafe. */
export function layOut(
  merged: readonly MergedEntry[],
  lists: Versions<Matched>,
  needsCommas: boolean,
): string | null {
  const pairs = mapVersions(lists, neighboursIn)
  const gapWhere = (matches: (pair: Neighbours) => boolean | undefined) =>
    vote(mapVersions(pairs, (list) => list.find(matches)?.entry.gap))
  const hasSeparator = (separator: string) =>
    sideValues(pairs).some((list) => list.some(({ entry }) => entry.comma === separator))
  const hasCommas = needsCommas || hasSeparator(',')
  const isItem = (entry: SyntaxEntry | undefined) => entry?.isNamed
  const isCode = (entry: SyntaxEntry) => entry.isNamed && entry.span !== null

  function gapBefore({ id, entry }: MergedEntry, last: MergedEntry | undefined): string {
    const known = gapWhere((pair) => pair.id === id && pair.before === last?.id)
    if (known !== undefined) return known
    if (!isItem(entry)) return gapWhere((pair) => pair.id === id) ?? entry.gap
    const afterLast = gapWhere((pair) => pair.before === last?.id && isItem(pair.entry))
    // The first entry of a list is spaced as the first, whichever it is.
    if (!isItem(last?.entry)) return afterLast ?? entry.gap
    const own = gapWhere((pair) => pair.id === id && isItem(pair.previous))
    const isAlike = (other: SyntaxEntry | undefined) =>
      other && isCode(other) && other.identity?.kind === entry.identity?.kind
    const isGroup = [last?.entry, entry].every(
      (one) => isAlike(one) && !`${one?.lead}${one?.body}`.includes('\n'),
    )
    if (!isGroup)
      return (
        own ??
        afterLast ??
        (entry.gap.includes('\n') ? entry.gap : smallestGap(entry.span ? entry : (last as MergedEntry).entry))
      )
    // A blank line around a group of one-line entries is not repeated inside it.
    const within = [
      gapWhere((pair) => pair.id === id && Boolean(isAlike(pair.previous))),
      gapWhere((pair) => pair.before === last?.id && Boolean(isAlike(pair.entry))),
    ].filter((gap) => gap !== undefined)
    return within.sort((a, b) => a.length - b.length)[0] ?? smallestGap(entry)
  }

  function commaAfter({ id, entry }: MergedEntry, index: number): string {
    const own = vote(mapVersions(lists, (list) => list.get(id)?.comma)) ?? ''
    if (!isCode(entry) || own.length > 1) return own
    const next = merged.slice(index + 1).find((other) => other.entry.span)?.entry
    if (!entry.identity) {
      // Python would join two strings that have no comma between them.
      const hadComma = pairs.values.some((list) =>
        list.some(({ before, previous }) => before === id && previous?.comma === ','),
      )
      return own || (hadComma && next?.isNamed ? ',' : '')
    }
    if (!hasCommas) return own || (next?.identity && !next.isStatement && hasSeparator(';') ? ';' : '')
    if (next?.identity) return ','
    if (next?.isNamed) return own
    return vote(mapVersions(lists, (list) => [...list.values()].findLast(isCode)?.comma)) ?? own
  }

  const gaps = merged.map((one, index) => gapBefore(one, merged[index - 1]))
  // What follows a line comment on its line would become part of it.
  const endsInComment = (entry: SyntaxEntry | undefined) =>
    entry && /^\s*(\/\/|#)/.test(entry.span ? entry.trail : entry.body)
  const swallows = ({ id }: MergedEntry, index: number) =>
    merged[index + 1]?.text &&
    !gaps[index + 1]?.includes('\n') &&
    sideValues(lists).some((list) => endsInComment(list.get(id)))
  if (merged.some(swallows)) return null
  return merged.map((one, index) => gaps[index] + one.text + commaAfter(one, index) + one.trail).join('')
}

/** The space between two entries, where no version shows it. */
function smallestGap({ span, isStatement }: SyntaxEntry): string {
  if (!span || !isStatement) return ' '
  const { text } = span.source
  return (text.includes('\r\n') ? '\r\n' : '\n') + indentAt(text, span.start)
}
