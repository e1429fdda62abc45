import type { ComponentType } from 'react'
import { RenameBranch, RenameRun, RenameStep } from '../manage/RenameDialog.tsx'
import { Palette } from '../palette/Palette.tsx'
import { type Overlay, useOverlay } from '../state/overlay.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily, lazilyWithField } from '../ui/lazily.tsx'

const FolderDialog = lazily('FolderDialog', () => import('../apply/FolderDialog.tsx'))

/** Each dialog gets its overlay as props. */
const DIALOGS: { [Kind in Overlay['kind']]: ComponentType<Overlay & { kind: Kind }> } = {
  // The palette and the renames come with the page, since typing follows their keys at once.
  palette: Palette,
  'rename-run': RenameRun,
  'rename-branch': RenameBranch,
  'rename-step': RenameStep,
  'delete-run': lazily('DeleteRun', () => import('../manage/DeleteDialog.tsx')),
  'delete-branch': lazily('DeleteBranch', () => import('../manage/DeleteDialog.tsx')),
  help: lazily('KeyHelp', () => import('./KeyHelp.tsx')),
  storage: lazily('StorageDialog', () => import('../storage/StorageDialog.tsx')),
  options: lazilyWithField('RunOptionsDialog', () => import('../start/RunOptionsDialog.tsx')),
  settings: lazilyWithField('SettingsDialog', () => import('../models/SettingsDialog.tsx')),
  use: FolderDialog,
  update: FolderDialog,
  onboard: lazilyWithField('OnboardingDialog', () => import('../agents/OnboardingDialog.tsx')),
  services: lazily('ServicesDialog', () => import('../services/ServicesDialog.tsx')),
  exec: lazilyWithField('ExecDialog', () => import('../exec/ExecDialog.tsx')),
  'open-folder': lazily('OpenDialog', () => import('../editor/OpenDialog.tsx')),
}

export function Overlays() {
  const overlay = useOverlay()
  if (!overlay) return null
  const Shown = DIALOGS[overlay.kind] as ComponentType<Overlay>
  return (
    <Boundary key={overlay.kind}>
      <Shown {...overlay} />
    </Boundary>
  )
}
