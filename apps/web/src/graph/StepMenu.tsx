import type { Step } from '@anabranch/core'
import { Bookmark, CornerLeftUp, GitFork, Link, ListFilter, Pencil, SquareTerminal } from 'lucide-react'
import { createPortal } from 'react-dom'
import { create } from 'zustand'
import { copyLinkTo, toggleBookmark } from '../manage/actions.ts'
import { forkAfter, forkBefore } from '../state/composer-request.ts'
import { askForCommand, openOverlay } from '../state/overlay.ts'
import { showStepsOfFile } from '../state/step-filter.ts'
import { attempt } from '../ui/action.ts'
import { Menu, MenuItem } from '../ui/Menu.tsx'
import { isEdit, workOf } from '../ui/step-work.ts'

const useStepMenu = create<{ step: Step; x: number; y: number } | null>(() => null)

export const openStepMenu = (step: Step, x: number, y: number) => useStepMenu.setState({ step, x, y }, true)

/** One menu for all nodes, which keeps each of them light. */
export function StepMenu() {
  const opened = useStepMenu()
  if (!opened) return null
  const { step, x, y } = opened
  const [path] = workOf(step)?.paths ?? []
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
      {isEdit(step) && step.parent && (
        <MenuItem icon={CornerLeftUp} onSelect={() => forkBefore(step.id)}>
          Fork before this step
        </MenuItem>
      )}
      {path && (
        <MenuItem icon={ListFilter} onSelect={() => showStepsOfFile(path)}>
          Steps that touched this file
        </MenuItem>
      )}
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
