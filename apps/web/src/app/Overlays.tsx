import { DeleteBranch, DeleteRun } from '../organize/DeleteDialog.tsx'
import { RenameBranch, RenameRun, RenameStep } from '../organize/RenameDialog.tsx'
import { Palette } from '../palette/Palette.tsx'
import { RunOptionsDialog } from '../start/RunOptionsDialog.tsx'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily } from '../ui/lazily.tsx'
import { KeyHelp } from './KeyHelp.tsx'
import { closeOverlay, useOverlay } from './overlay.ts'

const StorageDialog = lazily('StorageDialog', () => import('../storage/StorageDialog.tsx'))

export function Overlays() {
  const overlay = useOverlay()
  if (!overlay) return null
  switch (overlay.kind) {
    case 'palette':
      return <Palette />
    case 'help':
      return <KeyHelp />
    case 'storage':
      return (
        <Boundary>
          <StorageDialog onClose={closeOverlay} />
        </Boundary>
      )
    case 'options':
      return <RunOptionsDialog run={overlay.run} />
    case 'rename-run':
      return <RenameRun run={overlay.run} />
    case 'rename-branch':
      return <RenameBranch branch={overlay.branch} />
    case 'rename-step':
      return <RenameStep step={overlay.step} />
    case 'delete-run':
      return <DeleteRun run={overlay.run} />
    case 'delete-branch':
      return <DeleteBranch branch={overlay.branch} />
  }
}
