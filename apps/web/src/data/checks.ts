import type { Branch, CheckOutcome, Step } from '@anabranch/core'
import { headOf, type RunGraph } from './run-graph.ts'

export const passed = ({ passes, runs }: CheckOutcome) => passes === runs

const isAgentsOwn = ({ kind }: Step) => kind === 'reply' || kind === 'tool'

/** The latest check of a branch's head. Its result's check says nothing of files that a merge or an edit changed afterwards. */
export function checkOfHead(graph: Pick<RunGraph, 'steps'>, branch: Branch): CheckOutcome | undefined {
  const head = headOf(graph, branch)
  for (
    let step = head;
    step && step.tree === head?.tree;
    step = step.parent ? graph.steps.get(step.parent) : undefined
  ) {
    if (step.check || isAgentsOwn(step)) return step.check ?? branch.result?.check
  }
  return undefined
}
