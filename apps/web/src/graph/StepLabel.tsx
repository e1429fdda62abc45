import type { Step } from '@anabranch/core'
import { clsx } from 'clsx'
import { shortenPath, splitPath } from '../ui/paths.ts'
import { safeProse } from '../ui/safe-text.ts'
import { labelOf, VERBS, workOf } from '../ui/step-work.ts'

/** `room` is a guess, in characters. Where it is too high, the folder still gives way before the name. */
export function PathLabel({ path, room }: { path: string; room: number }) {
  const [folder, name] = splitPath(shortenPath(safeProse(path), room))
  return (
    <span className="flex min-w-0 flex-1">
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

/** Paths among a command's words lose their middles too, where that makes it fit. */
function shortenCommand(command: string, room: number): string {
  const paths = /(?<=^| )[\w@.~/-]*\/[\w@./-]+(?= |$)/g
  const count = command.match(paths)?.length ?? 0
  const excess = Math.ceil((command.length - room) / count)
  return excess > 0
    ? command.replace(paths, (path) =>
        shortenPath(path, Math.max(path.length - excess, splitPath(path)[1].length + 2)),
      )
    : command
}

export function StepLabel({ step, room, tall }: StepLabelProps) {
  const work = step.alias === undefined ? workOf(step) : undefined
  const [path, ...more] = work?.paths ?? []
  if (work && path) {
    return (
      <>
        <span className="sr-only">{VERBS[work.kind]} </span>
        <PathLabel path={path} room={room} />
        {more.length > 0 && <span className="shrink-0 text-xs text-muted"> and {more.length} more</span>}
      </>
    )
  }
  const label = safeProse(labelOf(step))
  // The letters of code are a little wider.
  if (work) return <code className="flex-1 truncate">{shortenCommand(label, room * 0.92)}</code>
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
