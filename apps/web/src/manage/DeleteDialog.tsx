import { type Branch, counted, type Run } from '@anabranch/core'
import type { ReactNode } from 'react'
import { client } from '../data/client.ts'
import { canStop } from '../state/branch-actions.ts'
import { closeOverlay } from '../state/overlay.ts'
import { openStart } from '../state/view.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'

export function DeleteBranch({ branch }: { branch: Branch }) {
  const remove = () => client.call('DELETE /branches/:branch', { params: { branch: branch.id } })
  return (
    <DeleteDialog name={branch.label} kind="branch" remove={remove}>
      {canStop(branch) && 'It is stopped first. '}
      Its forks, and the branches that merged it, keep all that they took from it.
    </DeleteDialog>
  )
}

export function DeleteRun({ run }: { run: Run }) {
  async function remove() {
    await client.call('DELETE /runs/:run', { params: { run: run.id } })
    openStart(run.project)
  }
  return (
    <DeleteDialog name={run.title} kind="run" remove={remove}>
      It goes with its {counted(run.branches, 'branch', 'branches')}, and whatever is running is stopped. Your
      folder is not touched.
    </DeleteDialog>
  )
}

interface DeleteDialogProps {
  name: string
  kind: 'run' | 'branch'
  remove(): Promise<unknown>
  children: ReactNode
}

function DeleteDialog({ name, kind, remove, children }: DeleteDialogProps) {
  const deletion = useFormAction(async () => {
    await remove()
    closeOverlay()
    showToast(`The ${kind} is deleted.`)
  })
  return (
    <Dialog
      title={`Delete “${name}”?`}
      description="This cannot be undone. Archiving can."
      onClose={closeOverlay}
      footer={
        <>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Button variant="danger" busy={deletion.pending} onClick={() => deletion.run()}>
            Delete the {kind}
          </Button>
        </>
      }
    >
      <p>{children}</p>
      <ErrorNote error={deletion.error} className="mt-3" />
    </Dialog>
  )
}
