import { type CheckJob, type CheckOutcome, formatDuration, hasPassed, type StepId } from '@anabranch/core'
import { clsx } from 'clsx'
import { Check, X } from 'lucide-react'
import { useProgress } from '../data/activity.ts'
import { StateLabel } from '../ui/status.tsx'

export function describeCheck({ runs, passes, exitCode, durationMs }: CheckOutcome): string {
  if (runs > 1) return `${passes} of ${runs} passed`
  return `${exitCode === null ? 'timed out' : `exit ${exitCode}`} in ${formatDuration(durationMs)}`
}

export function CheckResult({ check }: { check: CheckOutcome }) {
  return (
    <span
      className={clsx(
        'inline-flex items-center gap-1.5 whitespace-nowrap tabular-nums',
        hasPassed(check) ? 'text-done' : 'text-failed',
      )}
    >
      {hasPassed(check) ? <Check /> : <X />}
      {describeCheck(check)}
    </span>
  )
}

/** The progress of a job on a step that it is still checking. */
export function CheckProgress({ job, step }: { job: CheckJob; step: StepId }) {
  const done = useProgress(`${job.id}:${step}`)?.done
  const run =
    done !== undefined && job.repeat > 1 ? `, run ${Math.min(done + 1, job.repeat)} of ${job.repeat}` : ''
  return <StateLabel state="running">{`Checking${run}`}</StateLabel>
}
