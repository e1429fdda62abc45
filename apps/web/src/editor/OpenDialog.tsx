import { type Branch, isActive } from '@anabranch/core'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { closeOverlay } from '../state/overlay.ts'
import { useAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { ErrorNote, Loading, Note } from '../ui/states.tsx'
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
  const close = useAction(async () => {
    const params = { branch: opened?.branch ?? branch.id }
    const { folder, notices } = await client.call('DELETE /branches/:branch/open', { params })
    closeOverlay()
    showToast('The folder is no longer watched.', {
      hint: notices[0]?.message ?? `Delete ${folder} when you like.`,
    })
  })
  return (
    <Dialog
      title="Open in my editor"
      description={`A copy of ${branch.label} that runs, ignored files included.`}
      size="medium"
      onClose={closeOverlay}
      footer={
        <>
          <Button disabled={!opened} busy={close.pending} onClick={() => close.run()}>
            Stop watching the folder
          </Button>
          <Button variant="primary" onClick={closeOverlay}>
            Done
          </Button>
        </>
      }
    >
      <ErrorNote error={error} onRetry={refetch} />
      {!opened && !error && (
        <Loading
          label={isActive(branch) ? 'Copying the files, or waiting for a pause' : 'Copying the files'}
        />
      )}
      {opened && (
        <div className="flex flex-col gap-3">
          <div className="flex items-center gap-2 rounded-md border bg-canvas py-1.5 pr-1.5 pl-2.5">
            <code className="flex-1 select-all wrap-anywhere">{opened.folder}</code>
            <CopyButton text={opened.folder} label="Copy the path" />
          </div>
          <p className="flex gap-4">
            {EDITORS.map(({ name, scheme }) => (
              <a key={scheme} href={linkTo(scheme, opened.folder)} className="text-accent hover:underline">
                Open in {name}
              </a>
            ))}
          </p>
          {opened.notices.map(({ message }) => (
            <Note key={message} tone="attention">
              {message}
            </Note>
          ))}
          <p className="text-muted">
            What you save there becomes a step, and the agent is told. Changes to ignored files stay in the
            folder. Open it again to bring in what the branch has done since.
          </p>
        </div>
      )}
    </Dialog>
  )
}
