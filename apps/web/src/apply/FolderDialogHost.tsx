import { isActive } from '@anabranch/core'
import { Check, FolderSync } from 'lucide-react'
import { useEffect } from 'react'
import { onSelection } from '../state/command-scopes.ts'
import { type Command, useCommands } from '../state/commands.ts'
import { currentGraph, useRun } from '../state/open-run.ts'
import type { Selection } from '../state/selection.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily } from '../ui/lazily.tsx'
import { closeFolderDialog, openUpdate, openUseThis, useFolderDialog } from './dialogs.ts'

const FolderDialog = lazily('FolderDialog', () => import('./FolderDialog.tsx'))

function hasFiles({ branch }: Selection): boolean {
  return !currentGraph()?.steps.get(branch.head)?.detail.imported
}

const COMMANDS: Command[] = [
  {
    title: 'Use this branch: apply, git branch or patch',
    icon: Check,
    ...onSelection(
      ({ branch }) => openUseThis(branch.id),
      (selection) => hasFiles(selection) && !isActive(selection.branch),
    ),
  },
  {
    title: 'Update this branch from the folder',
    icon: FolderSync,
    ...onSelection(
      ({ branch }) => openUpdate(branch.id),
      (selection) => hasFiles(selection) && currentGraph()?.run.project !== null,
    ),
  },
]

/** The dialog and the commands that carry files between a branch and the folder. */
export function FolderDialogHost() {
  const run = useRun()
  const open = useFolderDialog((dialog) => dialog.open)
  useCommands(COMMANDS)
  useEffect(() => closeFolderDialog, [])
  return <Boundary>{open && run && <FolderDialog {...open} run={run} />}</Boundary>
}
