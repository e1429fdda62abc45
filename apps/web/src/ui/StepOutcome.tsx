import { formatDuration, isEditedResult, type Step } from '@anabranch/core'
import { clsx } from 'clsx'
import { Plug } from 'lucide-react'
import { ChangeCounts } from './ChangeCounts.tsx'

const EXTERNAL = 'May have effects that a fork does not undo'

export function ExternalMark({ steps }: { steps: readonly Step[] }) {
  if (!steps.some((step) => step.detail.external)) return null
  return (
    <span role="img" aria-label={EXTERNAL} title={EXTERNAL} className="shrink-0 text-attention">
      <Plug />
    </span>
  )
}

/** How a step went, in a few characters. `compact` leaves out counts of zero and times under a second. */
export function StepOutcome({ step, compact }: { step: Step; compact?: boolean }) {
  const { changes, badge, failed, notRun, durationMs = 0 } = step.detail
  const edited = isEditedResult(step)
  const amount = changes && (compact ? changes.added + changes.removed : changes.files)
  const counts = !failed && amount ? changes : undefined
  const time = step.kind === 'tool' && durationMs >= (compact ? 1000 : 100) && formatDuration(durationMs)
  const words = badge ?? (notRun ? 'not run' : failed ? 'failed' : time)
  return (
    <>
      {edited && <span className="font-semibold text-attention">edited</span>}
      {counts && <ChangeCounts added={counts.added} removed={counts.removed} className="gap-1!" />}
      {!counts && !edited && words && (
        <span className={clsx('max-w-20 truncate', failed && !notRun ? 'text-failed' : 'text-muted')}>
          {words}
        </span>
      )}
      <ExternalMark steps={[step]} />
    </>
  )
}
