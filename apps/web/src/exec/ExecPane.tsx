import type { Exec, ExecTarget, Step } from '@anabranch/core'
import { clsx } from 'clsx'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { useBranch, useStep } from '../state/open-run.ts'
import { ActionButton } from '../ui/Button.tsx'
import { ChangeCounts } from '../ui/ChangeCounts.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'
import { LiveOutput } from '../ui/LiveOutput.tsx'
import { terminalText } from '../ui/safe-text.ts'
import { ErrorNote, Notices } from '../ui/states.tsx'

interface PaneProps {
  exec: Exec
  target: ExecTarget
  index: number
  onKept(step: Step): void
}

function statusText({ status, exitCode }: ExecTarget, { timeoutSeconds }: Exec): string {
  if (status === 'exited') return `exit ${exitCode}`
  return status === 'timed-out' ? `timed out after ${timeoutSeconds} s` : status
}

function Keep({ exec, target, index, onKept }: PaneProps) {
  const [kept, setKept] = useState<Step | null>(null)
  const keeper = useBranch(kept?.branch)
  async function keep() {
    const step = await client.call('POST /execs/:exec/keep', {
      params: { exec: exec.id },
      body: { target: index },
    })
    setKept(step)
    onKept(step)
  }
  const { changes } = target
  if (!changes) return null
  return (
    <div className="flex min-h-9 items-center justify-between gap-2 border-t px-2.5 text-sm">
      {changes.files > 0 ? (
        <ChangeCounts {...changes} />
      ) : (
        <span className="text-muted">{target.wrote ? 'No tracked file changed' : 'It wrote nothing'}</span>
      )}
      {kept ? (
        <span role="status" className="truncate text-done">
          {kept.branch === target.branch
            ? `Kept as step ${kept.depth}`
            : `Kept on fork ${keeper?.number ?? ''}`}
        </span>
      ) : (
        target.wrote && (
          <ActionButton size="small" action={keep}>
            Keep as a step
          </ActionButton>
        )
      )}
    </div>
  )
}

export function ExecPane(props: PaneProps) {
  const { exec, target } = props
  const label = useBranch(target.branch)?.label ?? 'A deleted branch'
  const depth = useStep(target.step)?.depth
  const text = terminalText(target.output)
  const busy = target.status === 'queued' || target.status === 'running'
  const passed = target.status === 'exited' && target.exitCode === 0
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <article aria-label={label} className="overflow-hidden rounded-md border">
        <div className="flex items-center gap-2 border-b py-1 pr-1 pl-2.5 whitespace-nowrap">
          <bdi className="truncate font-semibold">{label}</bdi>
          <span className="flex-1 text-sm text-muted">step {depth}</span>
          <span className={clsx('text-sm', busy ? 'text-muted' : passed ? 'text-done' : 'text-failed')}>
            {statusText(target, exec)}
          </span>
          <CopyButton text={text} label="Copy the output" />
        </div>
        <LiveOutput text={text} label={`Output on ${label}`} />
        <Keep {...props} />
      </article>
      <ErrorNote error={target.error} />
      <Notices notices={target.notices} />
    </div>
  )
}
