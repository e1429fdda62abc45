import { formatDuration, isEditedResult, type Step } from '@anabranch/core'
import { clsx } from 'clsx'
import { Plug } from 'lucide-react'
import { ChangeCounts } from './ChangeCounts.tsx'
import { foundNothing, linesChanged, outcomeOf, runsChecks, workOf } from './step-work.ts'

const EXTERNAL = 'May have effects that a fork does not undo'

export function ExternalMark({ steps }: { steps: readonly Step[] }) {
  if (!steps.some((step) => step.detail.external)) return null
  return (
    <span role="img" aria-label={EXTERNAL} title={EXTERNAL} className="shrink-0 text-attention">
      <Plug />
    </span>
  )
}

/** In words: the totals of a test run, else the tool's own badge, else how a command ended. */
function wordsOf(step: Step): { text: string; tone: string } | undefined {
  const { badge, failed, notRun } = step.detail
  const work = workOf(step)
  const tests = runsChecks(step) ? work?.tests : undefined
  if (notRun) return { text: badge ?? 'not run', tone: 'text-muted' }
  if (foundNothing(step)) return { text: 'no match', tone: 'text-muted' }
  if (tests?.failed) return { text: `${tests.failed} failed`, tone: 'text-failed' }
  if (failed || badge === 'failed') return { text: badge ?? 'failed', tone: 'text-failed' }
  if (badge) return { text: badge, tone: badge === 'running' ? 'text-done' : 'text-muted' }
  if (tests) return { text: `${tests.passed} passed`, tone: 'text-done' }
  if (runsChecks(step) && outcomeOf(step) === 'passed') return { text: 'passed', tone: 'text-done' }
  return work?.kind === 'command' && !linesChanged(step) ? { text: 'ok', tone: 'text-muted' } : undefined
}

/** How a step went, in a few characters. `compact` says only the one thing that matters most. */
export function StepOutcome({ step, compact }: { step: Step; compact?: boolean }) {
  const { failed, durationMs = 0 } = step.detail
  const edited = isEditedResult(step)
  const lines = linesChanged(step)
  const counts = lines && (!compact || (!failed && lines.added + lines.removed > 0)) ? lines : undefined
  const words = !edited && !(compact && counts) && wordsOf(step)
  const time = !compact && step.kind === 'tool' && durationMs >= 1000 && formatDuration(durationMs)
  return (
    <>
      {edited && <span className="font-semibold text-attention">edited</span>}
      {counts && <ChangeCounts added={counts.added} removed={counts.removed} className="gap-1!" />}
      {words && <span className={clsx('max-w-24 truncate', words.tone)}>{words.text}</span>}
      {time && <span className="whitespace-nowrap text-muted">{words ? ` · ${time}` : time}</span>}
      <ExternalMark steps={[step]} />
    </>
  )
}
