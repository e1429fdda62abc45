import { type Branch, type BranchId, counted, formatDuration } from '@anabranch/core'
import { clsx } from 'clsx'
import { useEffect, useState } from 'react'
import { useActivity, useActivityPart } from '../data/activity.ts'
import { safeProse, terminalText } from '../ui/safe-text.ts'
import { ACTIVITIES, StateLabel } from '../ui/status.tsx'
import { plainText } from './plain-text.ts'

/** More than the card can show. */
const TAIL = 600

export function ActivityLabel({ branch }: { branch: BranchId }) {
  const kind = useActivityPart(branch, 'kind')
  return <StateLabel state="running">{kind && ACTIVITIES[kind]}</StateLabel>
}

export function Elapsed({ branch }: { branch: BranchId }) {
  const since = useActivityPart(branch, 'since')
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000)
    return () => clearInterval(timer)
  }, [])
  const seconds = since === undefined ? 0 : Math.floor((now - since) / 1000)
  if (seconds < 1) return null
  return (
    <span className="text-xs whitespace-nowrap text-muted tabular-nums">
      {formatDuration(seconds * 1000).replace('.0', '')}
    </span>
  )
}

export function WorkingBody({ branch }: { branch: Branch }) {
  return (
    <>
      <Stream
        branch={branch.id}
        idle={branch.status === 'queued' ? 'Waiting for its turn.' : 'Waiting for the model.'}
      />
      {branch.queued.length > 0 && (
        <p className="text-xs text-muted">{counted(branch.queued.length, 'message')} waiting to be read</p>
      )}
    </>
  )
}

function Stream({ branch, idle }: { branch: BranchId; idle: string }) {
  const activity = useActivity(branch)
  if (!activity || (!activity.text && !activity.title)) return <p className="text-muted">{idle}</p>
  const { kind, title, text } = activity
  const isCommand = kind === 'tool' || kind === 'checking'
  const tail = text.slice(-TAIL)
  return (
    <>
      {title && (isCommand || !text) && (
        <p className={clsx('line-clamp-2 wrap-anywhere', isCommand ? 'font-mono text-sm' : 'text-muted')}>
          {safeProse(title.slice(0, TAIL))}
        </p>
      )}
      {text && (
        // The newest words stay in view, and older ones leave at the top.
        <div
          className={clsx('flex flex-col justify-end overflow-hidden', isCommand ? 'max-h-20' : 'max-h-28.5')}
        >
          {isCommand ? (
            <p className="font-mono text-xs whitespace-pre text-muted">{terminalText(tail)}</p>
          ) : (
            <p
              dir="auto"
              data-stream
              className={clsx('wrap-anywhere', kind === 'thinking' && 'text-muted italic')}
            >
              {plainText(tail)}
              <span className="ml-px inline-block h-3.5 w-1 translate-y-0.5 bg-accent" />
            </p>
          )}
        </div>
      )}
    </>
  )
}
