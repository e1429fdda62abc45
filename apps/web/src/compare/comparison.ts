import { type Branch, type ComparisonColumn as Column, type Comparison, compareSides } from '@anabranch/core'
import { headOf, type RunGraph } from '../data/run-graph.ts'

export type { Column, Comparison }

export function comparisonOf(
  graph: Pick<RunGraph, 'run' | 'steps'>,
  branches: readonly Branch[],
): Comparison {
  const sides = branches.flatMap((branch) => {
    const head = headOf(graph, branch)
    return head ? [{ branch, head }] : []
  })
  return compareSides(graph.run, graph.steps, sides)
}

/** Branches with one instruction are attempts at the same task. */
export const shareInstruction = (columns: readonly Column[]) =>
  new Set(columns.map(({ branch }) => branch.instruction)).size === 1
