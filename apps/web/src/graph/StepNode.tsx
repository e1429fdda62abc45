import { counted, hasPassed, latestChecks, type Step } from '@anabranch/core'
import { clsx } from 'clsx'
import {
  Bookmark,
  Check,
  ChevronsDownUp,
  CornerLeftUp,
  GitFork,
  Layers,
  TriangleAlert,
  X,
} from 'lucide-react'
import { useMemo } from 'react'
import { forkAfter, forkBefore } from '../state/composer-request.ts'
import { showInspector } from '../state/panes.ts'
import { selectStep } from '../state/view.ts'
import { ChangeCounts } from '../ui/ChangeCounts.tsx'
import { StepIcon } from '../ui/StepIcon.tsx'
import { ExternalMark, StepOutcome } from '../ui/StepOutcome.tsx'
import { safeProse } from '../ui/safe-text.ts'
import { isEdit, labelOf, outcomeOf, workOf } from '../ui/step-work.ts'
import { describeFold } from './fold-summary.ts'
import { FORK_POINTS, type ForkPoint } from './fork-points.ts'
import { CHARACTER_WIDTH } from './geometry.ts'
import { StepLabel } from './StepLabel.tsx'
import { openStepMenu } from './StepMenu.tsx'
import { setFolded } from './visit.ts'

export type StepData = {
  /** One step, or a folded stretch. */
  steps: readonly Step[]
  stretch: readonly Step[] | undefined
  width: number
  span: number
  forkPoint: ForkPoint | undefined
  selected: boolean
  ancestor: boolean
  isNew: boolean
}

export const SELECTED = 'border-accent ring-3 ring-accent/20'

/** From this width on, a node says in words what a narrow one says with an icon or leaves out. */
const ROOMY = 400

const BOX = 'relative flex size-full items-center rounded-md border bg-surface'
const CONTENT =
  'flex h-full min-w-0 flex-1 items-center gap-1.75 rounded-md px-2.25 text-left aria-[current]:outline-none'

/** The characters that fit beside the icon and `taken` pixels of outcome. */
const roomIn = (width: number, taken: number) => Math.floor((width - 42 - taken) / CHARACTER_WIDTH)

export function StepNode({ data }: { data: StepData }) {
  const { steps, stretch, width, span, forkPoint, selected, ancestor, isNew } = data
  const step = steps[0] as Step
  const roomy = width >= ROOMY
  const strong = step.kind === 'prompt' || step.kind === 'merge'
  const hasOutcome = isEdit(step) || step.detail.badge || workOf(step)?.kind === 'command'
  const taken = (hasOutcome ? 54 : 0) + (forkPoint && roomy ? 130 : 0)
  const tone = outcomeOf(step) === 'failed' ? 'text-failed' : ancestor ? 'text-accent' : 'text-muted'
  return (
    <div className={clsx(BOX, 'group', selected ? SELECTED : strong ? 'border-muted' : 'hover:border-edge')}>
      <button
        type="button"
        data-step={step.id}
        data-kind={step.kind}
        aria-current={selected ? 'step' : undefined}
        tabIndex={selected ? 0 : -1}
        title={safeProse(labelOf(step))}
        onClick={() => {
          selectStep(step.id)
          showInspector()
        }}
        onContextMenu={(event) => {
          event.preventDefault()
          openStepMenu(step, event.clientX, event.clientY)
        }}
        className={clsx(CONTENT, step.detail.notRun && 'text-muted')}
      >
        {forkPoint && !roomy ? (
          <ForkPointMark point={forkPoint} />
        ) : (
          <StepIcon step={step} className={tone} />
        )}
        <StepLabel step={step} room={roomIn(width, taken)} tall={span > 1} />{' '}
        <span
          className={clsx(
            'flex shrink-0 items-center gap-1 text-xs tabular-nums empty:hidden',
            !roomy && 'group-focus-within:sr-only group-hover:sr-only',
          )}
        >
          <Outcome step={step} compact={!roomy} />
          {forkPoint && roomy && <ForkPointMark point={forkPoint} inWords />}
        </span>
        {isNew && <NewDot />}
      </button>
      <ForkButtons steps={steps} inWords={roomy} reachable={selected} />
      {stretch && (
        <button
          type="button"
          aria-label={`Fold ${counted(stretch.length, 'step')}`}
          title={`Fold ${counted(stretch.length, 'step')}`}
          tabIndex={-1}
          onClick={() => setFolded(stretch, true)}
          className="absolute top-0.75 right-full flex h-6 w-5 items-center justify-center text-muted hover:text-ink"
        >
          <ChevronsDownUp />
        </button>
      )}
    </div>
  )
}

const FORK_BUTTON =
  'flex h-6 min-w-6 items-center justify-center gap-1 rounded text-sm font-semibold whitespace-nowrap'

function ForkButtons({
  steps,
  inWords,
  reachable,
}: {
  steps: readonly Step[]
  inWords: boolean
  reachable: boolean
}) {
  const [first, last] = [steps[0] as Step, steps.at(-1) as Step]
  const what = first === last ? 'this step' : 'these steps'
  const shared = { type: 'button', tabIndex: reachable ? 0 : -1 } as const
  return (
    <span className="-ml-1 hidden shrink-0 gap-1 pr-0.75 group-focus-within:flex group-hover:flex">
      {steps.some(isEdit) && first.parent && (
        <button
          {...shared}
          aria-label="Fork before"
          title={`Fork before ${what}, without the changes`}
          onClick={() => forkBefore(first.id)}
          className={clsx(FORK_BUTTON, 'border text-accent hover:bg-hover', inWords && 'px-1.5')}
        >
          {inWords ? 'Fork before' : <CornerLeftUp />}
        </button>
      )}
      <button
        {...shared}
        aria-label="Fork from here"
        title={`Fork after ${what}`}
        onClick={() => forkAfter(last.id)}
        className={clsx(FORK_BUTTON, 'bg-accent text-on-accent hover:brightness-110', inWords && 'px-1.5')}
      >
        <GitFork />
        {inWords && 'Fork'}
      </button>
    </span>
  )
}

function ForkPointMark({ point, inWords }: { point: ForkPoint; inWords?: boolean }) {
  const { label, hint } = FORK_POINTS[point]
  return (
    <span
      data-fork-point={point}
      title={`A good place to fork: ${hint}`}
      className={clsx(
        'flex h-5 shrink-0 items-center gap-1 rounded-full bg-accent/11 text-accent',
        inWords ? 'ml-0.5 px-1.75' : '-mx-0.75 px-1',
      )}
    >
      <GitFork className="size-3" /> <span className={inWords ? undefined : 'sr-only'}>{label}</span>
    </span>
  )
}

export function FoldNode({ data: { steps, width, selected, ancestor, isNew } }: { data: StepData }) {
  const roomy = width >= ROOMY
  const room = roomy ? roomIn(width, steps.some(isEdit) ? 110 : 50) : 0
  const { title, failing, added, removed } = useMemo(() => describeFold(steps, room), [steps, room])
  const hasCounts = roomy && added + removed > 0
  return (
    <div className={clsx(BOX, 'group', selected ? SELECTED : 'shadow-stack hover:border-edge')}>
      <button
        type="button"
        data-fold
        aria-expanded={false}
        aria-current={selected ? 'step' : undefined}
        tabIndex={selected ? 0 : -1}
        title={`${safeProse(title)}. Click to open.`}
        onClick={() => setFolded(steps, false)}
        className={CONTENT}
      >
        <Layers className={failing ? 'text-failed' : ancestor ? 'text-accent' : 'text-muted'} />
        <span className="flex-1 truncate">{safeProse(title)}</span> <ExternalMark steps={steps} />
        <span className="flex shrink-0 gap-1 text-xs text-muted tabular-nums">
          {hasCounts && <ChangeCounts added={added} removed={removed} className="gap-1!" />}
          <span>
            {hasCounts && ' · '}
            {steps.length.toLocaleString('en-US')}
            <span className={roomy ? undefined : 'sr-only'}> steps</span>
          </span>
        </span>
        {isNew && <NewDot />}
      </button>
      <ForkButtons steps={steps} inWords={roomy} reachable={selected} />
    </div>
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

function Outcome({ step, compact }: { step: Step; compact: boolean }) {
  const { notices } = step.detail
  return (
    <>
      <StepOutcome step={step} compact={compact} />
      {notices && notices.length > 0 && (
        <TriangleAlert role="img" aria-label="Has a notice" className="text-attention" />
      )}
      {step.bookmarked && (
        <Bookmark role="img" aria-label="Bookmarked" className="fill-current text-accent" />
      )}
      {latestChecks([step]).map((check) => (
        <span
          key={check.command}
          role="img"
          aria-label={`Check ${hasPassed(check) ? 'passed' : 'failed'}: ${check.command}`}
          title={check.command}
        >
          {hasPassed(check) ? <Check className="text-done" /> : <X className="text-failed" />}
        </span>
      ))}
    </>
  )
}
