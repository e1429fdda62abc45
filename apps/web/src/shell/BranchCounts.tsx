import { type Branch, headline, isActive, needsYou } from '@anabranch/core'
import { Square } from 'lucide-react'
import type { ReactNode } from 'react'
import { stopAll } from '../state/branch-actions.ts'
import { useBranches } from '../state/open-run.ts'
import { selectBranch } from '../state/view.ts'
import { attempt } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Menu, MenuItem, MenuSeparator } from '../ui/Menu.tsx'
import { type BranchState, STATES, StateLabel, stateOf } from '../ui/status.tsx'

/** The header's counts. Each opens a list of its branches. */
export function BranchCounts() {
  const shown = useBranches().filter((branch) => !branch.archived)
  const waiting = shown.filter(needsYou)
  return (
    <>
      <BranchCount state="running" words="running" branches={shown.filter(isActive)}>
        <MenuSeparator />
        <MenuItem icon={Square} onSelect={() => attempt(stopAll)}>
          Stop them all
        </MenuItem>
      </BranchCount>
      <BranchCount
        state="waiting"
        words={waiting.length === 1 ? 'needs you' : 'need you'}
        branches={waiting}
      />
    </>
  )
}

interface BranchCountProps {
  state: BranchState
  words: string
  branches: readonly Branch[]
  children?: ReactNode
}

function BranchCount({ state, words, branches, children }: BranchCountProps) {
  if (branches.length === 0) return null
  const trigger = (
    <Button variant="ghost" aria-label={`${branches.length} ${words}`} className="px-1.5! tabular-nums">
      <StateLabel state={state} className="max-md:hidden">{`${branches.length} ${words}`}</StateLabel>
      <StateLabel state={state} className="md:hidden">{`${branches.length}`}</StateLabel>
    </Button>
  )
  return (
    <Menu trigger={trigger}>
      {branches.map((branch) => {
        const { icon, label } = STATES[stateOf(branch)]
        const asks = branch.approval?.command ?? branch.result?.summary
        return (
          <MenuItem
            key={branch.id}
            icon={icon}
            hint={asks ? `${label}: ${headline(asks, 90)}` : label}
            onSelect={() => selectBranch(branch.id, { reveal: true })}
          >
            {branch.label}
          </MenuItem>
        )
      })}
      {children}
    </Menu>
  )
}
