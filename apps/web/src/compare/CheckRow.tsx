import { type CheckJob, hasPassed } from '@anabranch/core'
import { type CheckSettings, openCheckDialog, startCheck, useCheckJobs } from '../checks/check-request.ts'
import { CheckProgress, CheckResult } from '../checks/check-result.tsx'
import { useActivityPart } from '../data/activity.ts'
import { WholeOutput } from '../diff/OutputDialog.tsx'
import { ActionButton } from '../ui/Button.tsx'
import { StateLabel } from '../ui/status.tsx'
import type { Column, Comparison } from './comparison.ts'
import { Row } from './Row.tsx'

interface CheckRowProps extends Comparison {
  /** The check that the row is about. */
  usual: CheckSettings
}

export function CheckRow({ columns, forkPoint, forkPointChecks, usual }: CheckRowProps) {
  const jobs = useCheckJobs().filter(({ status }) => status === 'running')
  const checkForkPoint = async () => forkPoint && startCheck({ steps: [forkPoint.id], ...usual })
  const atForkPoint = forkPoint && jobs.find(({ pending }) => pending.includes(forkPoint.id))
  const baseline = forkPointChecks.find(({ command }) => command === usual.command)
  const heading = (
    <>
      <span title={usual.command} className="line-clamp-3">
        Check <code>{usual.command}</code>
      </span>
      {forkPoint && usual.command && (
        <span className="mt-0.5 flex flex-wrap items-center gap-x-1.5 text-xs">
          {atForkPoint ? (
            <>
              fork point <CheckProgress job={atForkPoint} step={forkPoint.id} />
            </>
          ) : baseline ? (
            <>
              fork point <CheckResult check={baseline} />
            </>
          ) : (
            <ActionButton variant="link" action={checkForkPoint}>
              Check the fork point
            </ActionButton>
          )}
        </span>
      )}
      {forkPointChecks
        .filter((check) => check !== baseline)
        .map((check) => (
          <span key={check.command} className="mt-0.5 flex flex-wrap items-center gap-x-1.5 text-xs">
            <code title={check.command} className="truncate text-xs">
              {check.command}
            </code>{' '}
            at the fork point <CheckResult check={check} />
          </span>
        ))}
    </>
  )
  return (
    <Row heading={heading} columns={columns}>
      {(column) => <CheckCell column={column} usual={usual} jobs={jobs} />}
    </Row>
  )
}

function CheckCell({
  column,
  usual,
  jobs,
}: {
  column: Column
  usual: CheckSettings
  jobs: readonly CheckJob[]
}) {
  const { branch, head, check, otherChecks } = column
  const checksItself = useActivityPart(branch.id, 'kind') === 'checking'
  const bisect = async () => {
    const request = { bisect: branch, ...(check ? { command: check.command, repeat: check.runs } : usual) }
    await (request.command ? startCheck : openCheckDialog)(request)
  }
  const job = jobs.find(({ kind, pending }) => kind === 'steps' && pending.includes(head.id))
  if (job) return <CheckProgress job={job} step={head.id} />
  if (checksItself) return <StateLabel state="running">Checking</StateLabel>
  // If the agent reported failure itself, no check has run.
  const broken = check ? !hasPassed(check) : branch.result?.verdict === 'failed' && !branch.result.reason
  const bisecting = jobs.some((each) => each.branch === branch.id)
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-0.5">
      {check ? <CheckResult check={check} /> : <span className="text-muted">not run</span>}
      {check && check.command !== usual.command && (
        <code className="truncate text-muted">{check.command}</code>
      )}
      {broken && (
        <span className="flex basis-full flex-wrap items-center gap-x-3">
          <ActionButton variant="link" className="text-sm" busy={bisecting} action={bisect}>
            Find the step that broke it
          </ActionButton>
          {check && <WholeOutput hash={check.output} title={check.command} />}
        </span>
      )}
      {otherChecks.map((other) => (
        <span key={other.command} className="flex min-w-0 basis-full items-center gap-2 text-sm">
          <code title={other.command} className="truncate text-muted">
            {other.command}
          </code>
          <CheckResult check={other} />
        </span>
      ))}
    </div>
  )
}
