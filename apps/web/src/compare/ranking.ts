import { linesChanged, type Ranks } from '@anabranch/core'
import type { ChangesByBranch } from './changes.ts'
import type { Column } from './comparison.ts'
import type { Judgement } from './judgement.ts'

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

const LAST = Number.MAX_VALUE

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
