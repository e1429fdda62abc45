import { RenameBranch, RenameRun, RenameStep } from '../manage/RenameDialog.tsx'
import { Palette } from '../palette/Palette.tsx'
import { type Overlay, useOverlay } from '../state/overlay.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily, lazilyWithField } from '../ui/lazily.tsx'

// The palette and the renames come with the page, since typing follows their keys at once.
const DeleteBranch = lazily('DeleteBranch', () => import('../manage/DeleteDialog.tsx'))
const DeleteRun = lazily('DeleteRun', () => import('../manage/DeleteDialog.tsx'))
const ExecDialog = lazilyWithField('ExecDialog', () => import('../exec/ExecDialog.tsx'))
const OpenDialog = lazily('OpenDialog', () => import('../editor/OpenDialog.tsx'))
const FolderDialog = lazily('FolderDialog', () => import('../apply/FolderDialog.tsx'))
const SettingsDialog = lazilyWithField('SettingsDialog', () => import('../models/SettingsDialog.tsx'))
const OnboardingDialog = lazilyWithField('OnboardingDialog', () => import('../agents/OnboardingDialog.tsx'))
const KeyHelp = lazily('KeyHelp', () => import('./KeyHelp.tsx'))
const RunOptionsDialog = lazilyWithField('RunOptionsDialog', () => import('../start/RunOptionsDialog.tsx'))
const ServicesDialog = lazily('ServicesDialog', () => import('../services/ServicesDialog.tsx'))
const StorageDialog = lazily('StorageDialog', () => import('../storage/StorageDialog.tsx'))

export function Overlays() {
  const overlay = useOverlay()
  return overlay && <Boundary key={overlay.kind}>{dialogOf(overlay)}</Boundary>
}

function dialogOf(overlay: Overlay) {
  switch (overlay.kind) {
    case 'palette':
      return <Palette />
    case 'help':
      return <KeyHelp />
    case 'storage':
      return <StorageDialog />
    case 'options':
      return <RunOptionsDialog run={overlay.run} />
    case 'settings':
      return <SettingsDialog {...overlay.place} />
    case 'use':
    case 'update':
      return <FolderDialog {...overlay} />
    case 'onboard':
      return <OnboardingDialog {...overlay.from} />
    case 'services':
      return <ServicesDialog {...overlay} />
    case 'exec':
      return <ExecDialog steps={overlay.steps} />
    case 'open-folder':
      return <OpenDialog branch={overlay.branch} />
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
