import { type Branch, type CheckOutcome, latestChecks, type Step } from '@anabranch/core'
import { headOf, type RunGraph } from './run-graph.ts'

const isAgentsOwn = ({ kind }: Step) => kind === 'reply' || kind === 'tool'

/** What was run on a branch's present files. Its result's check says nothing of files that have changed since. */
export function checksOfHead(graph: Pick<RunGraph, 'steps'>, branch: Branch): CheckOutcome[] {
  const head = headOf(graph, branch)
  const steps: Pick<Step, 'check' | 'checks'>[] = []
  let step = head
  while (step && step.tree === head?.tree) {
    steps.push(step)
    if (isAgentsOwn(step)) return latestChecks([...steps, { check: branch.result?.check }])
    step = step.parent ? graph.steps.get(step.parent) : undefined
  }
  return latestChecks(steps)
}
