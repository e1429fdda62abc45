import type { Changes } from './api/inspect.ts'
import type { ComparisonColumn } from './comparison.ts'
import type { BranchId } from './ids.ts'
import { touchedTests, weakens } from './touched-tests.ts'

export type Ranks = ReadonlyMap<BranchId, number>

const LAST = Number.MAX_VALUE

export function linesChanged({ branch }: ComparisonColumn, changes: ReadonlyMap<BranchId, Changes>): number {
  const counts = changes.get(branch.id)?.counts
  return counts ? counts.added + counts.removed : LAST
}

/** Lower is better, and earlier scores count first. */
function scores(column: ComparisonColumn, changes: ReadonlyMap<BranchId, Changes>): number[] {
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
export function ranksOf(
  columns: readonly ComparisonColumn[],
  changes: ReadonlyMap<BranchId, Changes>,
): Ranks {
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
