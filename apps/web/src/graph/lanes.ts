import { type Branch, type BranchId, compareBranchNumbers, type Step, type StepId } from '@anabranch/core'
import { headOf, type RunGraph } from '../data/run-graph.ts'

export type Lineage = Pick<RunGraph, 'steps' | 'branches'>

/** The steps that one lane draws, first to last, and the step that they go on from. */
export interface Chain {
  readonly branch: Branch
  readonly steps: readonly Step[]
  readonly origin: StepId | null
}

/** Branches keep their place in `order`; the rest follow as they were made, so a fork moves no lane. */
function inLaneOrder(branches: Branch[], order: readonly BranchId[]): Branch[] {
  const indexes = new Map(order.map((id, index) => [id, index]))
  const indexOf = (branch: Branch) => indexes.get(branch.id) ?? order.length
  return branches.sort(
    (a, b) =>
      indexOf(a) - indexOf(b) || a.createdAt - b.createdAt || compareBranchNumbers(a.number, b.number),
  )
}

/**
 * Gives each step that some shown branch descends from to one lane. Where its own branch is
 * archived, deleted or undone, the first lane that inherits it draws it.
 */
export function chainsOf(graph: Lineage, order: readonly BranchId[]): Chain[] {
  const shown = [...graph.branches.values()].filter((branch) => !branch.archived)
  const walks = inLaneOrder(shown, order).map((branch) => ({
    branch,
    steps: [] as Step[],
    next: headOf(graph, branch),
  }))
  const taken = new Set<StepId>()
  for (const ownOnly of [true, false]) {
    for (const walk of walks) {
      while (walk.next && !taken.has(walk.next.id) && (!ownOnly || walk.next.branch === walk.branch.id)) {
        taken.add(walk.next.id)
        walk.steps.push(walk.next)
        walk.next = walk.next.parent ? graph.steps.get(walk.next.parent) : undefined
      }
    }
  }
  return walks.map(({ branch, steps, next }) => ({
    branch,
    origin: next?.id ?? steps.at(-1)?.base ?? null,
    steps: steps.reverse(),
  }))
}
