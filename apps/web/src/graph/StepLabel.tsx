import type { Step } from '@anabranch/core'
import { clsx } from 'clsx'
import { shortenPath, splitPath } from '../ui/paths.ts'
import { safeProse } from '../ui/safe-text.ts'
import { labelOf, shortLabel, workOf } from '../ui/step-work.ts'

/** `room` is a guess, in characters. Where it is too high, the folder still gives way before the name. */
export function PathLabel({ path, room }: { path: string; room: number }) {
  const [folder, name] = splitPath(shortenPath(safeProse(path), room))
  return (
    <span aria-hidden="true" className="flex min-w-0 flex-1">
      <span className="truncate text-muted">{folder}</span>
      <bdi className="max-w-full shrink-0 truncate">{name}</bdi>
    </span>
  )
}

interface StepLabelProps {
  step: Step
  room: number
  /** It has room for three lines. */
  tall?: boolean
}

export function StepLabel({ step, room, tall }: StepLabelProps) {
  const work = step.alias === undefined ? workOf(step) : undefined
  const [path, ...more] = work?.paths ?? []
  const label = safeProse(labelOf(step))
  if (path) {
    return (
      <>
        <span className="sr-only">{label}</span>
        <PathLabel path={path} room={room} />
        {more.length > 0 && (
          <span aria-hidden="true" className="shrink-0 text-xs text-muted">
            {' '}
            and {more.length} more
          </span>
        )}
      </>
    )
  }
  // The letters of code are a little wider.
  if (work) return <code className="flex-1 truncate">{safeProse(shortLabel(step, room * 0.92))}</code>
  return (
    <span
      dir="auto"
      className={clsx(
        'flex-1',
        tall ? 'line-clamp-3 wrap-anywhere' : 'truncate',
        (step.kind === 'prompt' || step.kind === 'merge') && 'font-semibold',
      )}
    >
      {label}
    </span>
  )
}
