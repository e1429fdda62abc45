import { explorerUrl, type OwnerConnection, untilIdle } from '@anabranch/client/node'
import { AnabranchError, type Branch, type ServerEvent } from '@anabranch/core'
import { askApproval, canAsk } from './approve.ts'
import { exitStatusOf, outcomeOf } from './describe.ts'
import { EXIT, note, wantsJson } from './output.ts'
import { clearProgress, showProgress } from './progress.ts'

/**
 * Starts branches, reports their steps and those of their agents' forks, and returns them once none works.
 * Ctrl-C stops them. Sets the exit status.
 */
export async function follow(connection: OwnerConnection, start: () => Promise<Branch[]>): Promise<Branch[]> {
  // Events can arrive before the answer that says which branches are ours.
  const early: ServerEvent[] = []
  let onEvent = (event: ServerEvent) => {
    if (event.type === 'progress') showProgress(event)
    else early.push(event)
  }
  const stopListening = connection.listen((event) => onEvent(event))
  const started = await start().finally(clearProgress)

  const stop = ({ id }: Branch) =>
    connection.client.call('POST /branches/:branch/stop', { params: { branch: id } })
  let interrupted = false
  const onInterrupt = () => {
    interrupted = true
    note('Stopping…')
    void Promise.allSettled(started.map(stop))
  }
  process.once('SIGINT', onInterrupt)

  if (!wantsJson() && started[0])
    note(`Watch it at ${explorerUrl(connection.client.address, { run: started[0].run })}`)
  onEvent = reporter(connection, started)
  early.forEach(onEvent)
  const approve = canAsk() ? (branch: Branch) => askApproval(connection, branch) : undefined
  try {
    const finished = await Promise.all(started.map(({ id }) => untilIdle(connection, id, approve)))
    process.exitCode = interrupted ? EXIT.interrupted : exitStatusOf(finished)
    return finished
  } catch (error) {
    throw withResumeHint(error, started)
  } finally {
    stopListening()
    process.off('SIGINT', onInterrupt)
  }
}

export async function followOne(connection: OwnerConnection, start: () => Promise<Branch>): Promise<Branch> {
  const [branch] = await follow(connection, async () => [await start()])
  return branch as Branch
}

/** Says how to resume after the server was lost: no id has been printed yet, and branches do not resume alone. */
function withResumeHint(error: unknown, [first, ...others]: readonly Branch[]): unknown {
  if (!first || !(error instanceof AnabranchError) || error.code !== 'server-unreachable') return error
  const how =
    others.length === 0
      ? `\`anabranch resume ${first.id}\``
      : `\`anabranch resume BRANCH\`, for each that \`anabranch branches ${first.run}\` shows as interrupted`
  return new AnabranchError(error.code, error.message, {
    hint: `What was recorded is safe. Go on with ${how}.`,
    cause: error,
  })
}

function reporter(connection: OwnerConnection, started: readonly Branch[]): (event: ServerEvent) => void {
  const numbers = new Map(started.map((branch) => [branch.id, branch.number]))
  const shown = new Set<string>()
  return (event) => {
    if (event.type === 'branch') {
      const { id, parent, origin, number, approval } = event.value
      if (origin === 'agent' && parent && numbers.has(parent)) {
        numbers.set(id, number)
        // Ask now: the parent would report a child's approval only once all its children are idle.
        if (approval && canAsk())
          askApproval(connection, event.value).catch((error: Error) => note(error.message))
      }
    }
    if (wantsJson()) return
    if (event.type === 'activity' && numbers.has(event.branch) && event.activity) {
      const { kind, title } = event.activity
      if (['retrying', 'checking', 'compacting'].includes(kind))
        note(`${numbers.get(event.branch)}  ${kind}: ${title}`)
    }
    if (event.type !== 'step' || !numbers.has(event.value.branch) || shown.has(event.value.id)) return
    const step = event.value
    shown.add(step.id)
    const outcome = outcomeOf(step)
    if (!step.detail.silent) note(`${numbers.get(step.branch)}  ${step.name}${outcome && `  (${outcome})`}`)
    for (const notice of step.detail.notices ?? []) note(`    ${notice.message}`)
  }
}
