import { type Branch, isActive } from '@anabranch/core'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { closeOverlay } from '../state/overlay.ts'
import { ActionButton, Button } from '../ui/Button.tsx'
import { CopyBox } from '../ui/CopyButton.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Notices, Pending } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'

const EDITORS = [
  { name: 'VS Code', scheme: 'vscode' },
  { name: 'Cursor', scheme: 'cursor' },
  { name: 'Zed', scheme: 'zed' },
]

const linkTo = (scheme: string, folder: string) =>
  `${scheme}://file${folder.split('/').map(encodeURIComponent).join('/')}`

export function OpenDialog({ branch }: { branch: Branch }) {
  const {
    data: opened,
    error,
    refetch,
  } = useApi('fresh', 'POST /branches/:branch/open', { params: { branch: branch.id } })
  const close = async () => {
    const params = { branch: opened?.branch ?? branch.id }
    const { folder, notices } = await client.call('DELETE /branches/:branch/open', { params })
    closeOverlay()
    showToast('The folder is no longer watched.', {
      hint: notices[0]?.message ?? `Delete ${folder} when you like.`,
    })
  }
  return (
    <Dialog
      title="Open in my editor"
      description={`A copy of ${branch.label} that runs, ignored files included.`}
      size="medium"
      onClose={closeOverlay}
      footer={
        <>
          <ActionButton disabled={!opened} action={close}>
            Stop watching the folder
          </ActionButton>
          <Button variant="primary" onClick={closeOverlay}>
            Done
          </Button>
        </>
      }
    >
      {!opened && (
        <Pending
          error={error}
          onRetry={refetch}
          label={isActive(branch) ? 'Copying the files, or waiting for a pause' : 'Copying the files'}
        />
      )}
      {opened && (
        <div className="flex flex-col gap-3">
          <CopyBox text={opened.folder} label="Copy the path" />
          <p className="flex gap-4">
            {EDITORS.map(({ name, scheme }) => (
              <a key={scheme} href={linkTo(scheme, opened.folder)} className="text-accent hover:underline">
                Open in {name}
              </a>
            ))}
          </p>
          <Notices notices={opened.notices} tone="attention" />
          <p className="text-muted">
            What you save there becomes a step, and the agent is told. Changes to ignored files stay in the
            folder. Open it again to bring in what the branch has done since.
          </p>
        </div>
      )}
    </Dialog>
  )
}
