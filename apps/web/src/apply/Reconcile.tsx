import type { Branch } from '@anabranch/core'
import { Sparkles } from 'lucide-react'
import { client } from '../data/client.ts'
import { closeOverlay } from '../state/overlay.ts'
import { selectBranch } from '../state/view.ts'
import { ActionButton } from '../ui/Button.tsx'
import { showToast } from '../ui/toasts.ts'

/** Updates the branch with the folder's side of each conflict, then asks its agent to redo its own changes on top. */
export function Reconcile({ branch, from }: { branch: Branch; from?: string }) {
  const reconcile = async () => {
    const request = { params: { branch: branch.id }, body: { reconcile: true, from } }
    const { settled } = await client.call('POST /branches/:branch/update', request)
    closeOverlay()
    selectBranch(branch.id, { reveal: true })
    const message =
      settled.length > 0
        ? 'The agent is joining both sides.'
        : `The branch has no conflict with ${from ?? 'your folder'}.`
    showToast(message, { hint: 'Your folder has not changed.' })
  }
  return (
    <ActionButton icon={Sparkles} action={reconcile}>
      Ask the agent to join them
    </ActionButton>
  )
}
