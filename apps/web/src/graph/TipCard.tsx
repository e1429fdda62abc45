import { type Branch, isActive } from '@anabranch/core'
import { clsx } from 'clsx'
import { GripVertical, Square } from 'lucide-react'
import type { MouseEvent, SyntheticEvent } from 'react'
import { RefusedHost } from '../access/RefusedHost.tsx'
import { UseThis } from '../apply/UseThis.tsx'
import { canStop, stopBranch } from '../state/branch-actions.ts'
import { useGraphPart } from '../state/open-run.ts'
import { selectBranch, toggleMark } from '../state/view.ts'
import { useAction } from '../ui/action.ts'
import { IconButton } from '../ui/Button.tsx'
import { Checkbox } from '../ui/fields.tsx'
import { lazily } from '../ui/lazily.tsx'
import { type BranchState, STATES, StateLabel, stateOf } from '../ui/status.tsx'
import { beginDrag, useDrag } from './drag.ts'
import { SELECTED } from './StepNode.tsx'
import { ApprovalBody } from './TipApproval.tsx'
import { ResultBody } from './TipResult.tsx'
import { TipTodos } from './TipTodos.tsx'
import { ActivityLabel, Elapsed, WorkingBody } from './TipWork.tsx'

const Overlaps = lazily('Overlaps', () => import('../merge/Overlaps.tsx'))

const TipServices = lazily('TipServices', () => import('../services/TipServices.tsx'))

export type TipData = {
  branch: Branch
  selected: boolean
  marked: boolean
  /** The label of the branch that has merged this one's head. */
  mergedInto: string | undefined
}

const BORDERS: Partial<Record<BranchState, string>> = {
  running: 'border-accent',
  waiting: 'border-attention',
  interrupted: 'border-attention',
  blocked: 'border-attention',
  failed: 'border-failed/60',
}

/** Not on one of the card's controls, nor in a dialog that one of them opened. */
function isOnCard({ target, currentTarget }: SyntheticEvent): boolean {
  const element = target as Element
  return currentTarget.contains(element) && !element.closest('button:not([data-tip-title]), label, a, pre')
}

const busyForkPoints = new WeakMap<object, Set<Branch['forkedFrom']>>()

/** The steps with several forks, of which one still works. Every card asks at every step, so it is worked out once. */
function busyForkPointsOf(branches: ReadonlyMap<string, Branch>) {
  const known = busyForkPoints.get(branches)
  if (known) return known
  const forks = [...branches.values()].filter(({ forkedFrom, archived }) => forkedFrom && !archived)
  const points = forks.map(({ forkedFrom }) => forkedFrom)
  const busy = new Set(forks.filter(isActive).map(({ forkedFrom }) => forkedFrom))
  for (const point of busy) if (points.indexOf(point) === points.lastIndexOf(point)) busy.delete(point)
  busyForkPoints.set(branches, busy)
  return busy
}

export function TipCard({ data: { branch, selected, marked, mergedInto } }: { data: TipData }) {
  const state = stateOf(branch)
  const stop = useAction(() => stopBranch(branch))
  const dragged = useDrag((drag) => drag.sources.some((source) => source.id === branch.id))
  const mayOverlap = useGraphPart(({ branches }) => busyForkPointsOf(branches).has(branch.forkedFrom))

  function onClick(event: MouseEvent) {
    if (!isOnCard(event)) return
    if (event.shiftKey || event.metaKey || event.ctrlKey) toggleMark(branch.id)
    else selectBranch(branch.id)
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the heading is a button, whose clicks arrive here
    <article
      aria-label={`Tip of ${branch.label}`}
      data-tip={branch.id}
      data-state={state}
      onClick={onClick}
      onPointerDown={(event) => isOnCard(event) && beginDrag(event, branch)}
      className={clsx(
        'nopan group/tip flex w-full cursor-grab touch-none flex-col gap-1.5 rounded-md border bg-surface px-2.25 pt-1.5 pb-2.25',
        selected ? SELECTED : BORDERS[state],
        dragged && 'border-dashed',
      )}
    >
      <header className="flex h-6 items-center gap-1.5">
        <button
          type="button"
          data-tip-title
          aria-current={selected ? 'step' : undefined}
          aria-label={`${branch.label}: ${STATES[state].label}`}
          tabIndex={selected ? 0 : -1}
          className="mr-auto flex min-w-0 rounded-sm font-semibold"
        >
          {state === 'running' ? <ActivityLabel branch={branch.id} /> : <StateLabel state={state} />}
        </button>
        {state === 'running' && <Elapsed branch={branch.id} />}
        {canStop(branch) && (
          <IconButton
            icon={Square}
            label="Stop"
            className="-mx-1 *:size-3 *:fill-current"
            disabled={stop.pending}
            onClick={() => stop.run()}
          />
        )}
        {['done', 'changed', 'failed', 'stopped'].includes(state) && (
          <UseThis branch={branch} variant="link" />
        )}
        <Checkbox
          aria-label={`Mark ${branch.label}`}
          title="Mark, to compare or merge"
          checked={marked}
          onChange={() => toggleMark(branch.id)}
          className={clsx(
            '-mx-1 p-1',
            !marked && 'opacity-45 group-hover/tip:opacity-100 focus-within:opacity-100',
          )}
        />
        {!canStop(branch) && (
          <span title="Drag onto another lane to merge" className="-mr-0.5 text-muted">
            <GripVertical />
          </span>
        )}
      </header>
      <TipTodos branch={branch} />
      {isActive(branch) ? (
        <WorkingBody branch={branch} />
      ) : branch.approval ? (
        <ApprovalBody branch={branch} approval={branch.approval} />
      ) : (
        <ResultBody branch={branch} mergedInto={mergedInto} />
      )}
      {mayOverlap && <Overlaps branch={branch} />}
      <RefusedHost branch={branch} />
      {branch.hasServices && <TipServices branch={branch} />}
    </article>
  )
}
