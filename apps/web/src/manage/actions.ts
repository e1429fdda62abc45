import type { Branch, Run, Step } from '@anabranch/core'
import { client } from '../data/client.ts'
import { idsOf } from '../data/run-graph.ts'
import { linkToStep, useView } from '../state/view.ts'
import { attempt } from '../ui/action.ts'
import { copyText } from '../ui/CopyButton.tsx'
import { showToast } from '../ui/toasts.ts'

export async function setArchived(branches: readonly Branch[], archived: boolean): Promise<void> {
  const [first] = branches
  if (!first) return
  await client.call('PATCH /runs/:run/branches', {
    params: { run: first.run },
    body: { branches: idsOf(branches), archived },
  })
}

export async function setRunArchived(run: Run, archived: boolean): Promise<void> {
  await client.call('PATCH /runs/:run', { params: { run: run.id }, body: { archived } })
  showToast(`The run is ${archived ? 'archived' : 'restored'}.`, {
    action: { label: 'Undo', run: () => attempt(() => setRunArchived(run, !archived)) },
  })
}

export const toggleBookmark = (step: Step) =>
  client.call('PATCH /steps/:step', { params: { step: step.id }, body: { bookmarked: !step.bookmarked } })

export async function copyLinkTo(step: Step): Promise<void> {
  const { run } = useView.getState()
  if (!run) return
  await copyText(linkToStep(run, step.id))
  showToast('The link is copied.')
}
