import type { BranchId } from '@anabranch/core'
import type { ChangesByBranch } from './changes.ts'
import type { Column } from './comparison.ts'
import type { Judgement } from './judgement.ts'
import { touchedTests, weakens } from './touched-tests.ts'

export const SORTS = {
  given: 'Branch order',
  rank: 'Best first',
  cost: 'Cheapest first',
  time: 'Fastest first',
  size: 'Smallest change',
  steps: 'Fewest steps',
  judge: 'Judge’s order',
}

export type Sort = keyof typeof SORTS
export type Ranks = ReadonlyMap<BranchId, number>

const LAST = Number.MAX_VALUE

function linesChanged({ branch }: Column, changes: ChangesByBranch): number {
  const counts = changes.get(branch.id)?.counts
  return counts ? counts.added + counts.removed : LAST
}

/** Lower is better, and earlier scores count first. */
function scores(column: Column, changes: ChangesByBranch): number[] {
  const { branch, check } = column
  return [
    check ? 1 - check.passes / check.runs : 1,
    Number(branch.result?.verdict !== 'done'),
    Number(touchedTests(changes.get(branch.id)?.files ?? []).some(weakens)),
    // Doing nothing is the smallest change, and passes any check that passed before.
    Number(changes.get(branch.id)?.counts.files === 0),
    linesChanged(column, changes),
    branch.costUsd ?? LAST,
  ]
}

const compareScores = (a: number[], b: number[]) =>
  a.map((figure, at) => figure - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0

/** Places from 1 for the branches that have ended. Equals share a place, and without a check there are none. */
export function ranksOf(columns: readonly Column[], changes: ChangesByBranch): Ranks {
  const ended = columns.filter(({ branch }) => branch.status === 'ended')
  if (!ended.some(({ check }) => check)) return new Map()
  const scored = ended.map((column) => ({ id: column.branch.id, scores: scores(column, changes) }))
  return new Map(
    scored.map((one) => [
      one.id,
      1 + scored.filter((other) => compareScores(other.scores, one.scores) < 0).length,
    ]),
  )
}

export function sortColumns(
  columns: readonly Column[],
  sort: Sort,
  known: { changes: ChangesByBranch; ranks: Ranks; judgement: Judgement | undefined },
): Column[] {
  const figures: Record<Sort, (column: Column) => number> = {
    given: () => 0,
    rank: ({ branch }) => known.ranks.get(branch.id) ?? LAST,
    cost: ({ branch }) => branch.costUsd ?? LAST,
    time: ({ branch }) => (branch.status === 'ended' ? branch.activeMs : LAST),
    size: (column) => linesChanged(column, known.changes),
    steps: ({ steps }) => steps.length,
    judge: ({ branch }) => known.judgement?.places.get(branch.id)?.rank ?? LAST,
  }
  return columns.toSorted((a, b) => figures[sort](a) - figures[sort](b))
}
