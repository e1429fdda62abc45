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

/** How a step went, in a few characters. With nothing else to say, a call of `slowMs` or more shows its time. */
export function StepOutcome({ step, slowMs }: { step: Step; slowMs: number }) {
  const { changes, badge, failed, notRun, durationMs = 0 } = step.detail
  const edited = isEditedResult(step)
  const counts = !failed && changes && changes.added + changes.removed > 0 ? changes : undefined
  const time = step.kind === 'tool' && durationMs >= slowMs && formatDuration(durationMs)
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
