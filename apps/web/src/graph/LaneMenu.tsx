import { type Branch, isActive } from '@anabranch/core'
import {
  Archive,
  Columns3,
  Ellipsis,
  FolderOpen,
  FolderSync,
  GitFork,
  GitMerge,
  Pencil,
  RotateCcw,
  SearchCode,
  Square,
  SquareTerminal,
  Trash2,
  Upload,
} from 'lucide-react'
import { askForCheck } from '../checks/check-request.ts'
import { chooseFiles } from '../editor/add-files.ts'
import { setArchived } from '../manage/actions.ts'
import { canStop, retryBranch, stopBranch } from '../state/branch-actions.ts'
import { composeAtTip } from '../state/composer-request.ts'
import { compareWithRelated } from '../state/marks.ts'
import { openMergeReview } from '../state/merge-review.ts'
import { currentGraph } from '../state/open-run.ts'
import { askForCommand, openInEditor, openOverlay, openUpdate } from '../state/overlay.ts'
import { attempt } from '../ui/action.ts'
import { IconButton } from '../ui/Button.tsx'
import { Menu, MenuItem, MenuSeparator } from '../ui/Menu.tsx'

export function LaneMenu({ branch }: { branch: Branch }) {
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${branch.label}`} className="-mr-1" />}>
      <MenuItem icon={GitFork} keys="F" onSelect={() => composeAtTip(branch, { mode: 'fork' })}>
        Fork from the tip
      </MenuItem>
      <MenuItem icon={Columns3} keys="C" onSelect={() => compareWithRelated(branch)}>
        Compare
      </MenuItem>
      <MenuItem icon={GitMerge} keys="M" onSelect={() => openMergeReview({ sources: [branch.id] })}>
        Merge into…
      </MenuItem>
      {canStop(branch) && (
        <MenuItem icon={Square} keys="Mod+." onSelect={() => attempt(() => stopBranch(branch))}>
          Stop
        </MenuItem>
      )}
      {!isActive(branch) && (
        <MenuItem icon={RotateCcw} keys="R" onSelect={() => attempt(() => retryBranch(branch))}>
          Retry
        </MenuItem>
      )}
      <MenuItem icon={SearchCode} onSelect={() => askForCheck({ bisect: branch }, branch)}>
        Find the step that broke it
      </MenuItem>
      {currentGraph()?.run.project && (
        <MenuItem icon={FolderSync} onSelect={() => openUpdate(branch.id)}>
          Update from the folder
        </MenuItem>
      )}
      <MenuSeparator />
      <MenuItem icon={SquareTerminal} keys="!" onSelect={() => askForCommand([branch.id])}>
        Run my command
      </MenuItem>
      <MenuItem icon={FolderOpen} onSelect={() => openInEditor(branch)}>
        Open in my editor
      </MenuItem>
      <MenuItem icon={Upload} onSelect={() => chooseFiles(branch)}>
        Add files…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Pencil} onSelect={() => openOverlay({ kind: 'rename-branch', branch })}>
        Rename
      </MenuItem>
      <MenuItem icon={Archive} onSelect={() => attempt(() => setArchived([branch], true))}>
        Archive
      </MenuItem>
      <MenuItem icon={Trash2} danger onSelect={() => openOverlay({ kind: 'delete-branch', branch })}>
        Delete
      </MenuItem>
    </Menu>
  )
}
