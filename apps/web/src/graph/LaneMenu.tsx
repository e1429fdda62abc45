import { type Branch, isActive } from '@anabranch/core'
import { Columns3, Ellipsis, GitFork, GitMerge, RotateCcw, Square } from 'lucide-react'
import { attempt } from '../data/action.ts'
import { openMergeReview } from '../merge/review.ts'
import { IconButton } from '../ui/Button.tsx'
import { Menu, MenuItem } from '../ui/Menu.tsx'
import { canStop, compareWithKin, composeAtTip, retryBranch, stopBranch } from './branch-actions.ts'

export function LaneMenu({ branch }: { branch: Branch }) {
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${branch.label}`} className="-mr-1" />}>
      <MenuItem icon={GitFork} keys="F" onSelect={() => composeAtTip(branch, { mode: 'fork' })}>
        Fork from the tip
      </MenuItem>
      <MenuItem icon={Columns3} keys="C" onSelect={() => compareWithKin(branch)}>
        Compare with its kin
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
    </Menu>
  )
}
