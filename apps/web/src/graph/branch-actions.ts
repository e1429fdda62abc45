import { type AnswerApproval, type Branch, type BranchId, needsYou, type Step } from '@anabranch/core'
import { currentSelection } from '../app/selection.ts'
import { linkToStep, openCompare, openRun, selectBranch, selectStep, useView } from '../app/view.ts'
import { type ComposerRequest, focusComposer } from '../composer/focus.ts'
import { client } from '../data/client.ts'
import { currentGraph } from '../data/graph.ts'
import { queryClient } from '../data/queries.ts'
import { inNumberOrder } from '../data/run-graph.ts'
import { runsQuery } from '../data/stream.ts'
import { openMergeReview } from '../merge/review.ts'
import { copyText } from '../ui/CopyButton.tsx'
import { showToast } from '../ui/toasts.ts'

const on = (branch: Branch) => ({ params: { branch: branch.id } })

export const canStop = ({ status }: Branch) =>
  status === 'queued' || status === 'running' || status === 'waiting'

export const stopBranch = (branch: Branch) => client.call('POST /branches/:branch/stop', on(branch))

export const resumeBranch = (branch: Branch) =>
  client.call('POST /branches/:branch/resume', { ...on(branch), body: {} })

export async function retryBranch(branch: Branch): Promise<void> {
  const retried = await client.call('POST /branches/:branch/retry', { ...on(branch), body: {} })
  selectBranch(retried.id, { reveal: true })
}

export const answerApproval = (branch: Branch, body: Pick<AnswerApproval, 'call' | 'decision'>) =>
  client.call('POST /branches/:branch/approval', { ...on(branch), body })

export function composeAtTip(branch: Branch, request: ComposerRequest): void {
  selectBranch(branch.id)
  focusComposer(request)
}

export function forkAfter(step: Step): void {
  selectStep(step.id)
  focusComposer({ mode: 'fork' })
}

export async function copyLinkTo(step: Step): Promise<void> {
  const { run } = useView.getState()
  if (!run) return
  await copyText(linkToStep(run, step.id))
  showToast('The link is copied.')
}

export const shownBranches = () =>
  inNumberOrder(currentGraph()?.branches.values() ?? []).filter((branch) => !branch.archived)

/** The marked branches that still have a lane. */
export function markedBranches(): Branch[] {
  const { marked } = useView.getState()
  return shownBranches().filter((branch) => marked.includes(branch.id))
}

export const idsOf = (branches: readonly Branch[]): BranchId[] => branches.map((branch) => branch.id)

/** Compares a branch with those forked from the same step; failing that, with its forks or its parent. */
export function compareWithKin(branch: Branch): void {
  const shown = shownBranches()
  const forks = shown.filter((other) => other.parent === branch.id)
  const kin = [
    shown.filter((other) => other.forkedFrom === branch.forkedFrom),
    forks,
    [branch, ...forks],
    shown.filter((other) => other.id === branch.parent || other.id === branch.id),
  ].find((branches) => branches.length > 1)
  if (kin) openCompare(idsOf(kin))
  else
    showToast('There is no other branch to compare with.', { hint: 'Select a step and press F to fork it.' })
}

export function compareMarked(): void {
  const marked = markedBranches()
  const branch = marked[0] ?? currentSelection()?.branch
  if (marked.length > 1) openCompare(idsOf(marked))
  else if (branch) compareWithKin(branch)
}

export function mergeMarked(): void {
  const marked = markedBranches()
  const selected = currentSelection()?.branch
  if (marked.length > 0) openMergeReview({ sources: idsOf(marked) })
  else if (selected) openMergeReview({ sources: [selected.id] })
}

/** Goes round the branches that pass `test`, from the selected one. False if there is none. */
function selectNext(test: (branch: Branch) => boolean): boolean {
  const shown = shownBranches()
  const selection = currentSelection()
  const at = shown.findIndex((branch) => branch.id === selection?.branch.id)
  const next = shown.slice(at + 1).find(test) ?? shown.find(test)
  if (next) selectBranch(next.id, { reveal: true })
  return next !== undefined
}

export function selectNextNeedingYou(): void {
  if (selectNext(needsYou)) return
  const other = queryClient.getQueryData(runsQuery.queryKey)?.find((run) => run.needsYou > 0 && !run.archived)
  showToast(
    'No branch of this run needs you.',
    other && {
      hint: `One in “${other.title}” does.`,
      action: { label: 'Open', run: () => openRun(other.id) },
    },
  )
}

export async function stopAll(): Promise<void> {
  await Promise.all(shownBranches().filter(canStop).map(stopBranch))
}
