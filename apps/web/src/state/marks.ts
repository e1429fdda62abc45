import type { Branch } from '@anabranch/core'
import { idsOf } from '../data/run-graph.ts'
import { showToast } from '../ui/toasts.ts'
import { openMergeReview } from './merge-review.ts'
import { shownBranches } from './open-run.ts'
import { currentSelection } from './selection.ts'
import { openCompare, useView } from './view.ts'

/** The marked branches that still have a lane. */
export function markedBranches(): Branch[] {
  const { marked } = useView.getState()
  return shownBranches().filter((branch) => marked.includes(branch.id))
}

/** Compares a branch with those forked from the same step; failing that, with its forks or its parent. */
export function compareWithRelated(branch: Branch): void {
  const shown = shownBranches()
  const forks = shown.filter((other) => other.parent === branch.id)
  const related = [
    shown.filter((other) => other.forkedFrom === branch.forkedFrom),
    forks,
    [branch, ...forks],
    shown.filter((other) => other.id === branch.parent || other.id === branch.id),
  ].find((branches) => branches.length > 1)
  if (related) openCompare(idsOf(related))
  else
    showToast('There is no other branch to compare with.', { hint: 'Select a step and press F to fork it.' })
}

export function compareMarked(): void {
  const marked = markedBranches()
  const branch = marked[0] ?? currentSelection()?.branch
  if (marked.length > 1) openCompare(idsOf(marked))
  else if (branch) compareWithRelated(branch)
}

export function mergeMarked(): void {
  const marked = markedBranches()
  const selected = currentSelection()?.branch
  if (marked.length > 0) openMergeReview({ sources: idsOf(marked) })
  else if (selected) openMergeReview({ sources: [selected.id] })
}
