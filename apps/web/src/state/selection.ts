import type { Branch, Step } from '@anabranch/core'
import { headOf, type RunGraph } from '../data/run-graph.ts'
import { currentGraph, useGraphPart } from './open-run.ts'
import { useView, type View } from './view.ts'

export interface Selection {
  step: Step
  branch: Branch
  /** The tip is selected, so `step` is the head and moves with it. */
  following: boolean
}

/** The id of what is selected: the branch at its tip, or else the step. */
export const selectedId = ({ step, branch, following }: Selection) => (following ? branch.id : step.id)

type Picked = Pick<View, 'step' | 'branch'>

/** With nothing picked, or something that is gone, it is the first branch's tip. */
function selectionOf(graph: RunGraph, view: Picked): Selection | undefined {
  const picked = view.step ? graph.steps.get(view.step) : undefined
  const branch =
    (view.branch && graph.branches.get(view.branch)) ||
    (picked && graph.branches.get(picked.branch)) ||
    [...graph.branches.values()].find((each) => !each.archived) ||
    graph.branches.values().next().value
  if (!branch) return undefined
  const step = picked ?? headOf(graph, branch)
  return step && { step, branch, following: !picked }
}

export function useSelection(): Selection | undefined {
  const view: Picked = { step: useView((state) => state.step), branch: useView((state) => state.branch) }
  const step = useGraphPart((graph) => selectionOf(graph, view)?.step)
  const branch = useGraphPart((graph) => selectionOf(graph, view)?.branch)
  return step && branch && { step, branch, following: step.id !== view.step }
}

/** The selection right now, for commands and event handlers. */
export function currentSelection(): Selection | undefined {
  const graph = currentGraph()
  return graph && selectionOf(graph, useView.getState())
}
