import type { Step } from '@anabranch/core'
import { Bookmark, GitFork, Link, Pencil, SquareTerminal } from 'lucide-react'
import { createPortal } from 'react-dom'
import { create } from 'zustand'
import { copyLinkTo, toggleBookmark } from '../manage/actions.ts'
import { forkAfter } from '../state/composer-request.ts'
import { askForCommand, openOverlay } from '../state/overlay.ts'
import { attempt } from '../ui/action.ts'
import { Menu, MenuItem } from '../ui/Menu.tsx'

const useStepMenu = create<{ step: Step; x: number; y: number } | null>(() => null)

export const openStepMenu = (step: Step, x: number, y: number) => useStepMenu.setState({ step, x, y }, true)

/** One menu for all nodes, which keeps each of them light. */
export function StepMenu() {
  const opened = useStepMenu()
  if (!opened) return null
  const { step, x, y } = opened
  const anchor = (
    <button
      type="button"
      aria-label="Step actions"
      tabIndex={-1}
      className="fixed"
      style={{ left: x, top: y }}
    />
  )
  return createPortal(
    <Menu
      key={step.id}
      trigger={anchor}
      align="start"
      open
      onOpenChange={() => useStepMenu.setState(null, true)}
    >
      <MenuItem icon={GitFork} keys="F" onSelect={() => forkAfter(step.id)}>
        Fork after this step
      </MenuItem>
      <MenuItem icon={SquareTerminal} keys="!" onSelect={() => askForCommand([step.id])}>
        Run my command
      </MenuItem>
      <MenuItem icon={Bookmark} keys="B" onSelect={() => attempt(() => toggleBookmark(step))}>
        {step.bookmarked ? 'Remove the bookmark' : 'Bookmark'}
      </MenuItem>
      <MenuItem icon={Pencil} keys="F2" onSelect={() => openOverlay({ kind: 'rename-step', step })}>
        Rename
      </MenuItem>
      <MenuItem icon={Link} onSelect={() => attempt(() => copyLinkTo(step))}>
        Copy a link
      </MenuItem>
    </Menu>,
    document.body,
  )
}
