import { Archive, ArchiveRestore } from 'lucide-react'
import { useBranches } from '../state/open-run.ts'
import { attempt } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Menu, MenuItem, MenuSeparator } from '../ui/Menu.tsx'
import { STATES, stateOf } from '../ui/status.tsx'
import { setArchived } from './actions.ts'

export function ArchivedBranches() {
  const archived = useBranches().filter((branch) => branch.archived)
  if (archived.length === 0) return null
  const trigger = (
    <Button variant="ghost" size="small" icon={Archive}>
      {archived.length} archived
    </Button>
  )
  return (
    <Menu trigger={trigger}>
      {archived.map((branch) => (
        <MenuItem
          key={branch.id}
          icon={ArchiveRestore}
          hint={`${branch.number} · ${STATES[stateOf(branch)].label}`}
          onSelect={() => attempt(() => setArchived([branch], false))}
        >
          Restore {branch.label}
        </MenuItem>
      ))}
      {archived.length > 1 && (
        <>
          <MenuSeparator />
          <MenuItem icon={ArchiveRestore} onSelect={() => attempt(() => setArchived(archived, false))}>
            Restore them all
          </MenuItem>
        </>
      )}
    </Menu>
  )
}
