import { counted, type Step } from '@anabranch/core'
import { clsx } from 'clsx'
import { Bookmark, Check, ChevronsDownUp, GitFork, Layers, TriangleAlert, X } from 'lucide-react'
import { passed } from '../data/checks.ts'
import { stepTitle } from '../data/run-graph.ts'
import { forkAfter } from '../state/composer-request.ts'
import { selectStep } from '../state/view.ts'
import { StepIcon } from '../ui/StepIcon.tsx'
import { ExternalMark, StepOutcome } from '../ui/StepOutcome.tsx'
import { safeProse } from '../ui/safe-text.ts'
import { foldTitle } from './folding.ts'
import { openStepMenu } from './StepMenu.tsx'
import { setFolded } from './visit.ts'

export type StepData = {
  /** One step, or a folded stretch. */
  steps: readonly Step[]
  stretch: readonly Step[] | undefined
  selected: boolean
  ancestor: boolean
  isNew: boolean
}

export const SELECTED = 'border-accent ring-3 ring-accent/20'

const BOX = 'flex h-8 w-56 items-center gap-1.75 rounded-md border bg-surface px-2.25 text-left'

export function StepNode({ data }: { data: StepData }) {
  const { steps, stretch, selected, ancestor, isNew } = data
  const step = steps[0] as Step
  const title = safeProse(stepTitle(step))
  const strong = step.kind === 'prompt' || step.kind === 'merge'
  return (
    <div className="group relative">
      <button
        type="button"
        data-step={step.id}
        data-kind={step.kind}
        aria-current={selected ? 'step' : undefined}
        tabIndex={selected ? 0 : -1}
        title={title}
        onClick={() => selectStep(step.id)}
        onContextMenu={(event) => {
          event.preventDefault()
          openStepMenu(step, event.clientX, event.clientY)
        }}
        className={clsx(BOX, selected ? SELECTED : strong ? 'border-muted' : 'hover:border-edge')}
      >
        <StepIcon step={step} className={ancestor ? 'text-accent' : 'text-muted'} />
        <span
          dir="auto"
          className={clsx(
            'flex-1 truncate',
            strong && 'font-semibold',
            step.detail.notRun && 'text-muted line-through',
          )}
        >
          {title}
        </span>{' '}
        <Outcome step={step} />
        {isNew && <NewDot />}
      </button>
      <button
        type="button"
        aria-label="Fork from here"
        title="Fork from here"
        tabIndex={-1}
        onClick={() => forkAfter(step.id)}
        className="absolute top-0 left-full hidden h-8 w-7 items-center justify-center group-hover:flex"
      >
        <GitFork className="box-content rounded-full border bg-surface p-0.75 text-accent" />
      </button>
      {stretch && (
        <button
          type="button"
          aria-label={`Fold ${counted(stretch.length, 'step')}`}
          title={`Fold ${counted(stretch.length, 'step')}`}
          tabIndex={-1}
          onClick={() => setFolded(stretch, true)}
          className="absolute top-1 right-full flex size-6 items-center justify-center text-muted hover:text-ink"
        >
          <ChevronsDownUp />
        </button>
      )}
    </div>
  )
}

export function FoldNode({ data: { steps, selected, ancestor, isNew } }: { data: StepData }) {
  return (
    <button
      type="button"
      data-fold
      aria-expanded={false}
      aria-current={selected ? 'step' : undefined}
      tabIndex={selected ? 0 : -1}
      title="Open these steps"
      onClick={() => setFolded(steps, false)}
      className={clsx(BOX, 'relative', selected ? SELECTED : 'shadow-stack hover:border-edge')}
    >
      <Layers className={ancestor ? 'text-accent' : 'text-muted'} />
      <span className="flex-1 truncate">{foldTitle(steps)}</span> <ExternalMark steps={steps} />
      <span className="text-xs text-muted tabular-nums">{counted(steps.length, 'step')}</span>
      {isNew && <NewDot />}
    </button>
  )
}

function NewDot() {
  return (
    <span
      role="img"
      aria-label="New"
      className="absolute -top-1 -right-1 size-2.5 rounded-full border-2 border-canvas bg-accent"
    />
  )
}

function Outcome({ step }: { step: Step }) {
  const { notices } = step.detail
  return (
    <span className="flex shrink-0 items-center gap-1 text-xs tabular-nums empty:hidden">
      <StepOutcome step={step} compact />
      {notices && notices.length > 0 && (
        <TriangleAlert role="img" aria-label="Has a notice" className="text-attention" />
      )}
      {step.bookmarked && (
        <Bookmark role="img" aria-label="Bookmarked" className="fill-current text-accent" />
      )}
      {step.check &&
        (passed(step.check) ? (
          <Check role="img" aria-label="Check passed" className="text-done" />
        ) : (
          <X role="img" aria-label="Check failed" className="text-failed" />
        ))}
    </span>
  )
}
