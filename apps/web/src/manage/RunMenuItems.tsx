import type { Run } from '@anabranch/core'
import { Archive, ArchiveRestore, Pencil, Trash2 } from 'lucide-react'
import { openOverlay } from '../state/overlay.ts'
import { attempt } from '../ui/action.ts'
import { MenuItem, MenuSeparator } from '../ui/Menu.tsx'
import { setRunArchived } from './actions.ts'

export function RunMenuItems({ run }: { run: Run }) {
  return (
    <>
      <MenuItem icon={Pencil} onSelect={() => openOverlay({ kind: 'rename-run', run })}>
        Rename the run
      </MenuItem>
      <MenuItem
        icon={run.archived ? ArchiveRestore : Archive}
        onSelect={() => attempt(() => setRunArchived(run, !run.archived))}
      >
        {run.archived ? 'Restore' : 'Archive'} the run
      </MenuItem>
      <MenuItem icon={Trash2} danger onSelect={() => openOverlay({ kind: 'delete-run', run })}>
        Delete the run
      </MenuItem>
      <MenuSeparator />
    </>
  )
}
