import type { Branch } from '@anabranch/core'
import { client } from '../data/client.ts'
import { closeOverlay } from '../state/overlay.ts'
import { showToast } from '../ui/toasts.ts'
import { DryRunResult } from './DryRunResult.tsx'
import { Pane } from './Pane.tsx'
import { Reconcile } from './Reconcile.tsx'
import { useDryRun } from './use-dry-run.ts'

export function UpdatePane({ branch }: { branch: Branch }) {
  const dryRun = useDryRun(
    ['update', branch.id],
    (body) => client.call('POST /branches/:branch/update', { params: { branch: branch.id }, body }),
    () => {
      closeOverlay()
      showToast("The branch has your folder's changes, and its agent has been told.")
    },
  )
  return (
    <Pane counts={dryRun.preview?.counts} action={{ ...dryRun.action, label: 'Update' }}>
      <p className="text-muted">
        Merges your folder's changes into the branch, refreshes its ignored files (such as dependencies and{' '}
        <code>.env</code>) and tells the agent. Your folder does not change.
      </p>
      <DryRunResult
        dryRun={dryRun}
        place="your folder"
        upToDate="The branch already has all that is in your folder."
        extraAction={<Reconcile branch={branch} />}
      />
    </Pane>
  )
}
