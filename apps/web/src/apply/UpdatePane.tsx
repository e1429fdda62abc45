import type { Branch } from '@anabranch/core'
import { client } from '../data/client.ts'
import { showToast } from '../ui/toasts.ts'
import { useCrosser } from './crossing.ts'
import { closeFolderDialog } from './dialogs.ts'
import { Outcome } from './Outcome.tsx'
import { Pane } from './Pane.tsx'
import { Reconcile } from './Reconcile.tsx'

export function UpdatePane({ branch }: { branch: Branch }) {
  const crosser = useCrosser(
    ['update', branch.id],
    (body) => client.call('POST /branches/:branch/update', { params: { branch: branch.id }, body }),
    () => {
      closeFolderDialog()
      showToast("The branch has your folder's changes, and its agent has been told.")
    },
  )
  return (
    <Pane counts={crosser.preview?.counts} action={{ ...crosser.action, label: 'Update' }}>
      <p className="text-muted">
        Merges your folder's changes into the branch, refreshes its ignored files (such as dependencies and{' '}
        <code>.env</code>) and tells the agent. Your folder does not change.
      </p>
      <Outcome
        crosser={crosser}
        place="your folder"
        upToDate="The branch already has all that is in your folder."
        otherWay={<Reconcile branch={branch} />}
      />
    </Pane>
  )
}
