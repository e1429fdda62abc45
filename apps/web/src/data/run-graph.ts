import {
  type Branch,
  type BranchId,
  compareBranchNumbers,
  type DurableEvent,
  type Graph,
  type Run,
  type Step,
  type StepId,
} from '@anabranch/core'

/** A run as the explorer holds it. A part keeps its identity until it changes. */
export interface RunGraph {
  readonly run: Run
  readonly branches: ReadonlyMap<BranchId, Branch>
  /** In the order recorded, so parents come first. */
  readonly steps: ReadonlyMap<StepId, Step>
  readonly seq: number
}

export function indexGraph({ run, branches, steps, seq }: Graph): RunGraph {
  return {
    run,
    seq,
    branches: new Map(branches.map((branch) => [branch.id, branch])),
    steps: new Map(steps.map((step) => [step.id, step])),
  }
}

export function patchGraph(graph: RunGraph, events: readonly DurableEvent[]): RunGraph {
  let { run, seq } = graph
  let branches: Map<BranchId, Branch> | undefined
  let steps: Map<StepId, Step> | undefined
  for (const event of events) {
    if (event.run !== run.id || event.seq <= graph.seq) continue
    seq = event.seq
    if (event.type === 'run') run = event.value
    if (event.type === 'branch')
      branches = (branches ?? new Map(graph.branches)).set(event.value.id, event.value)
    if (event.type === 'step') steps = (steps ?? new Map(graph.steps)).set(event.value.id, event.value)
  }
  if (seq === graph.seq) return graph
  return { run, seq, branches: branches ?? graph.branches, steps: steps ?? graph.steps }
}

export function inNumberOrder(branches: Iterable<Branch>): Branch[] {
  return [...branches].sort((a, b) => compareBranchNumbers(a.number, b.number))
}

/** The conversation that leads to a step: from the first step to this one. */
export function historyOf(graph: Pick<RunGraph, 'steps'>, id: StepId): Step[] {
  const history: Step[] = []
  let step = graph.steps.get(id)
  while (step) {
    history.push(step)
    step = step.parent ? graph.steps.get(step.parent) : undefined
  }
  return history.reverse()
}

/** A branch's event can arrive before that of its new head step. Its last known step is then used. */
export function headOf(graph: Pick<RunGraph, 'steps'>, branch: Branch): Step | undefined {
  return (
    graph.steps.get(branch.head) ??
    [...graph.steps.values()].findLast((step) => step.branch === branch.id || step.id === branch.forkedFrom)
  )
}

/** The step `id` if it passes `test`, or else its nearest ancestor that does. */
export function nearestStep(
  { steps }: Pick<RunGraph, 'steps'>,
  id: StepId | null,
  test: (step: Step) => unknown,
) {
  let step = id && steps.get(id)
  while (step && !test(step)) step = step.parent && steps.get(step.parent)
  return step ?? undefined
}

/** Where a fork leaves a step out. A reply that only made the call is left out too, or the fork would make it again. */
export const stepBefore = (graph: Pick<RunGraph, 'steps'>, step: Step) =>
  nearestStep(graph, step.parent, ({ detail }) => !detail.silent)

export const stepTitle = (step: Pick<Step, 'name' | 'alias'>) => step.alias ?? step.name

export const idsOf = (branches: readonly Branch[]): BranchId[] => branches.map((branch) => branch.id)
