import { diffLines } from '@anabranch/trees'
import type { SyntaxEntry } from './entries.ts'
import type { Matched } from './match.ts'

/** A side put `ids` in place of the base's entries from `start` up to `end`. */
interface Change {
  readonly side: Matched
  readonly start: number
  readonly end: number
  readonly ids: readonly string[]
}

const entriesOf = ({ side, ids }: Change) => ids.map((id) => side.get(id) as SyntaxEntry)

/** The ids of every version's entries in one order. Null if the sides leave that order open, and it matters. */
export function mergeOrder(base: Matched, sides: readonly Matched[]): string[] | null {
  const baseIds = [...base.keys()]
  const changes = sides.flatMap((side) => {
    const ids = [...side.keys()]
    return diffLines(baseIds, ids).map(({ oldStart, oldEnd, newStart, newEnd }) => ({
      side,
      start: oldStart,
      end: oldEnd,
      ids: ids.slice(newStart, newEnd),
    }))
  })
  for (const [index, change] of changes.entries()) {
    const rivals = changes.slice(index + 1).filter(({ side }) => side !== change.side)
    if (!rivals.every((other) => areCompatible(change, other, base))) return null
    // Only imports may move: a definition could end up below code that another side made depend on it.
    if (change.ids.some((id) => base.has(id) && base.get(id)?.identity?.kind !== 'import')) return null
  }

  const moved = new Set(changes.flatMap(({ ids }) => ids))
  const order: string[] = []
  // Even places are the gaps between the base's entries, and odd ones are the entries.
  for (let place = 0; place <= 2 * baseIds.length; place++) {
    const added = joinRuns(changes.filter(({ start, end }) => start + end === place))
    const kept = baseIds[(place - 1) / 2]
    order.push(...added, ...(kept === undefined || moved.has(kept) ? [] : [kept]))
  }
  return [...new Set(order)]
}

function areCompatible(a: Change, b: Change, base: Matched): boolean {
  const unnamed = (change: Change) => change.ids.filter((id) => !change.side.get(id)?.identity)
  if (base.size === 0) {
    // A definition that both have must be on the same side of each statement.
    const isShared = (id: string) => [a, b].every(({ side }) => side.get(id)?.identity?.kind === 'definition')
    const fixed = ({ ids, side }: Change) =>
      ids.filter((id) => !side.get(id)?.identity || isShared(id)).join('\0')
    return fixed(a) === fixed(b)
  }
  if (a.start === b.start && a.end === b.end && a.ids.join('\0') === b.ids.join('\0')) return true
  // One statement in two places would run twice.
  if (unnamed(a).some((id) => b.ids.includes(id) && a.side.get(id)?.isNamed)) return false
  if (a.end < b.start || b.end < a.start) return true

  const removed = (change: Change) => [...base.values()].slice(change.start, change.end)
  const isAllNamed = [a, b]
    .flatMap((change) => [...removed(change), ...entriesOf(change)])
    .every(({ identity }) => identity)
  const isCut = (change: Change) =>
    change.ids.length === 0 && removed(change).every(({ isStatement, span }) => isStatement || !span)
  if (isCut(a) && isCut(b)) return true
  // What two sides both removed, each may have renamed or rewritten in its own way.
  if (Math.max(a.start, b.start) < Math.min(a.end, b.end)) return isAllNamed && a.ids[0] === b.ids[0]
  // Changes that only touch are in order, unless each puts something new where they meet.
  if ((a.end === b.start || b.end === a.start) && (isCut(a) || isCut(b))) return true
  return isAllNamed || [a, b].every(({ start, end, ids }) => ids.length === end - start)
}

/** What several sides added at one place: in branch order, with each side's own order kept. */
function joinRuns(changes: readonly Change[]): string[] {
  const joined: string[] = []
  const ranks = new Map<string, number>()
  for (const change of changes) {
    let next = joined.length
    for (const id of change.ids.toReversed()) {
      if (joined.includes(id)) next = joined.indexOf(id)
      else joined.splice(next, 0, id)
    }
    // A comment goes with what follows it. What has no name, such as the end of the list, has no rank.
    let rank = 0
    for (const id of change.ids.toReversed()) {
      const { span, identity } = change.side.get(id) as SyntaxEntry
      if (span) rank = identity?.rank ?? 0
      if (identity) ranks.set(id, rank)
    }
  }
  if (changes.every(({ ids }) => ids.length === joined.length)) return joined

  // Entries with no rank are shared by all sides, and hold the additions between them in place.
  const runs: string[][] = [[]]
  for (const id of joined) {
    if (ranks.has(id)) runs.at(-1)?.push(id)
    else runs.push([id], [])
  }
  const byRank = (a: string, b: string) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)
  const isSorted = (ids: string[]) => ids.slice(1).every((id, index) => byRank(ids[index] as string, id) <= 0)
  return runs.flatMap((run) =>
    changes.every(({ ids }) => isSorted(ids.filter((id) => run.includes(id)))) ? run.toSorted(byRank) : run,
  )
}
