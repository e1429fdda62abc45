import type { Branch, Run, SearchHit, Step } from '@anabranch/core'
import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { stepTitle } from '../data/run-graph.ts'
import type { Command } from '../state/commands.ts'
import { openRun, selectBranch, selectStep, useView } from '../state/view.ts'
import { Kbd } from '../ui/Kbd.tsx'
import { RunRow } from '../ui/RunRow.tsx'
import { StepIcon } from '../ui/StepIcon.tsx'
import { safeProse } from '../ui/safe-text.ts'
import { StateIcon, stateOf } from '../ui/status.tsx'

/** One line of the palette. */
export interface PaletteItem {
  key: string
  content: ReactNode
  choose(): void
}

const ASIDE = 'max-w-[45%] shrink-0 truncate text-xs text-muted'

export function commandItem({ title, keys, icon: Icon = ChevronRight, run }: Command): PaletteItem {
  const content = (
    <>
      <Icon className="text-muted" />
      <span className="flex-1 truncate">{title}</span>
      {keys && <Kbd keys={keys} className="text-muted" />}
    </>
  )
  return { key: `command ${title}`, content, choose: run }
}

export function branchItem(branch: Branch): PaletteItem {
  const content = (
    <>
      <StateIcon state={stateOf(branch)} /> <span className="flex-1 truncate">{branch.label}</span>{' '}
      <span className={ASIDE}>{branch.archived ? `${branch.number} · archived` : branch.number}</span>
    </>
  )
  return { key: branch.id, content, choose: () => selectBranch(branch.id, { reveal: true }) }
}

export function bookmarkItem(step: Step, branch: Branch | undefined): PaletteItem {
  const content = (
    <>
      <StepIcon step={step} className="text-muted" />
      <span className="flex-1 truncate">{safeProse(stepTitle(step))}</span>{' '}
      <span className={ASIDE}>{branch?.label}</span>
    </>
  )
  return { key: `bookmark ${step.id}`, content, choose: () => selectStep(step.id, { reveal: true }) }
}

export const runItem = (run: Run): PaletteItem => ({
  key: run.id,
  content: <RunRow run={run} />,
  choose: () => openRun(run.id),
})

export function hitItem({ run, branch, step, excerpt }: SearchHit): PaletteItem {
  const isOpen = run.id === useView.getState().run
  const place = [
    !isOpen && run.title,
    branch?.label !== run.title && branch?.label,
    branch?.archived && 'archived',
    `step ${step.depth}`,
  ]
  const content = (
    <>
      <StepIcon step={step} className="mt-0.75 self-start text-muted" />
      <span className="min-w-0 flex-1">
        <span className="flex items-baseline gap-3">
          <span className="flex-1 truncate font-medium">{safeProse(stepTitle(step))}</span>{' '}
          <span className={ASIDE}>{place.filter(Boolean).join(' · ')}</span>
        </span>{' '}
        <span className="block truncate text-sm text-muted">
          {safeProse(excerpt.before)}
          <mark className="rounded-xs bg-accent/15 text-ink">{safeProse(excerpt.match)}</mark>
          {safeProse(excerpt.after)}
        </span>
      </span>
    </>
  )
  const choose = () => (isOpen ? selectStep(step.id, { reveal: true }) : openRun(run.id, { step: step.id }))
  return { key: step.id, content, choose }
}
