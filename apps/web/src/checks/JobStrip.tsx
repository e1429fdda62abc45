import { type BisectFinding, type CheckJob, counted, hasPassed, type Step } from '@anabranch/core'
import { Crosshair, GitFork, ListChecks, Square, X } from 'lucide-react'
import { client } from '../data/client.ts'
import { stepTitle } from '../data/run-graph.ts'
import { WholeOutput } from '../diff/OutputDialog.tsx'
import { forkAfter } from '../state/composer-request.ts'
import { useBranch, useStep } from '../state/open-run.ts'
import { selectStep } from '../state/view.ts'
import { useAction } from '../ui/action.ts'
import { ActionButton, Button, IconButton } from '../ui/Button.tsx'
import { hintOf } from '../ui/hints.ts'
import { openCheckDialog } from './check-request.ts'
import { CheckProgress, describeCheck } from './check-result.tsx'

/** Every job that runs, the latest check, and the latest bisection of each branch. */
export function JobStrip({ jobs }: { jobs: readonly CheckJob[] }) {
  const latest = new Map(jobs.map((job) => [job.branch, job]))
  const shown = jobs.filter((job) => job.status === 'running' || latest.get(job.branch) === job)
  const hiddenBy = (job: CheckJob) =>
    jobs.filter((each) => each.branch === job.branch && !shown.includes(each))
  return (
    <section aria-label="Checks" className="max-h-33 shrink-0 divide-y overflow-y-auto border-t bg-surface">
      {shown.map((job) => (
        <JobLine key={job.id} job={job} others={hiddenBy(job)} />
      ))}
    </section>
  )
}

function JobLine({ job, others }: { job: CheckJob; others: readonly CheckJob[] }) {
  const branch = useBranch(job.branch)
  const label = branch?.label
  const stop = () => client.call('POST /checks/:job/stop', { params: { job: job.id } })
  // Also dismisses the branch's older jobs, each of which would otherwise take this line.
  const dismiss = useAction(() =>
    Promise.all(
      [...others, job].map(({ id }) => client.call('DELETE /checks/:job', { params: { job: id } })),
    ),
  )
  const Icon = job.kind === 'bisect' ? Crosshair : ListChecks
  const running = job.status === 'running'
  const [step] = job.pending
  return (
    <div className="flex min-h-10 items-center gap-3 px-4 py-1.5">
      <span className="flex max-w-56 shrink-0 items-center gap-1.5 font-semibold">
        <Icon className="text-muted" />
        <span className="truncate">{job.kind === 'bisect' ? `Bisect ${label ?? ''}` : 'Check'}</span>
      </span>
      {step && <CheckProgress job={job} step={step} />}
      <p role="status" className="line-clamp-2 min-w-0 flex-1 wrap-anywhere">
        {job.finding ? <FindingText finding={job.finding} /> : <JobStatus job={job} />}
      </p>
      {job.finding && job.finding.kind !== 'passes-at-head' && (
        <FindingActions job={job} finding={job.finding} />
      )}
      {branch && !running && job.finding?.kind !== 'passes-at-head' && (
        <Button
          variant="ghost"
          onClick={() => openCheckDialog({ bisect: branch, command: job.command, repeat: job.repeat })}
        >
          Pick a start
        </Button>
      )}
      {running ? (
        <ActionButton icon={Square} action={stop}>
          Stop
        </ActionButton>
      ) : (
        <IconButton icon={X} label="Dismiss" disabled={dismiss.pending} onClick={() => dismiss.run()} />
      )}
    </div>
  )
}

const describeStep = (step: Step | undefined) =>
  step ? `step ${step.depth}, “${stepTitle(step)}”` : 'a step that is gone'

function JobStatus({ job }: { job: CheckJob }) {
  const current = useStep(job.pending[0])
  if (job.error) return <span className="text-failed">{`${job.error.message} ${hintOf(job.error)}`}</span>
  const command = <code>{job.command}</code>
  const done = job.checked.length
  if (job.status === 'stopped')
    return (
      <>
        Stopped {command} after {counted(done, 'step')}.
      </>
    )
  if (job.status === 'ended') {
    return (
      <>
        {command} passed at {job.checked.filter(({ check }) => hasPassed(check)).length} of{' '}
        {counted(done, 'step')}.
      </>
    )
  }
  return (
    <span className="text-muted">
      {command} {current && `at ${describeStep(current)}`} · {done}
      {job.kind === 'steps' && ` of ${done + job.pending.length}`} checked
    </span>
  )
}

function FindingText({ finding: { kind, step, check } }: { finding: BisectFinding }) {
  const where = <strong className="font-semibold">{describeStep(useStep(step))}</strong>
  const command = <code>{check.command}</code>
  if (kind === 'broke')
    return (
      <>
        {command} first fails at {where}: {describeCheck(check)}.
      </>
    )
  if (kind === 'passes-at-head') {
    return <>{command} passes at the head, so no step broke it. If it is flaky, run it more times.</>
  }
  return (
    <>
      {command} already fails at the start, and passes at no later step: {describeCheck(check)}.
    </>
  )
}

function FindingActions({ job, finding }: { job: CheckJob; finding: BisectFinding }) {
  const step = useStep(finding.step)
  const parent = useStep(step?.parent)
  const grandparent = useStep(parent?.parent)
  // A fork of the reply that made the call would only make it again.
  const before = parent?.kind === 'reply' && step?.kind === 'tool' ? grandparent : parent
  return (
    <>
      <span className="flex shrink-0">
        <WholeOutput hash={finding.check.output} title={job.command} />
      </span>
      {step && finding.kind === 'broke' && (
        <>
          <Button onClick={() => selectStep(step.id, { reveal: true, branch: job.branch ?? undefined })}>
            Show the step
          </Button>
          {before && (
            <Button icon={GitFork} onClick={() => forkAfter(before.id, { reveal: true })}>
              Fork before it
            </Button>
          )}
        </>
      )}
    </>
  )
}
