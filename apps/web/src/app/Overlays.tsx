import { DeleteBranch, DeleteRun } from '../organize/DeleteDialog.tsx'
import { RenameBranch, RenameRun, RenameStep } from '../organize/RenameDialog.tsx'
import { Palette } from '../palette/Palette.tsx'
import { RunOptionsDialog } from '../start/RunOptionsDialog.tsx'
import { KeyHelp } from './KeyHelp.tsx'
import { useOverlay } from './overlay.ts'

export function Overlays() {
  const overlay = useOverlay()
  if (!overlay) return null
  switch (overlay.kind) {
    case 'palette':
      return <Palette />
    case 'help':
      return <KeyHelp />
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
