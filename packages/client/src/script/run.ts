import { AnabranchError, type Branch, type BranchId, type BranchOptions, type RunId } from '@anabranch/core'
import pLimit from 'p-limit'
import { type OwnerConnection, untilIdle } from '../node/connection.ts'
import type { ConnectOptions } from './api.ts'

interface ScriptHooks {
  /** Names the `progress` events of the first snapshot. */
  task?: string
  onRun?(run: RunId): void
  /** Gets a waiting branch its answer. Without this, an approval rejects the call. */
  approve?(branch: Branch): Promise<void>
}

interface NewRoot {
  prompt: string
  label?: string
  params?: Record<string, unknown>
  agent?: ConnectOptions['agent']
  model?: string
  options: BranchOptions
}

const closed = () =>
  new AnabranchError('closed', 'The connection is closed.', { hint: 'Await every call before close().' })

export const approvalNeeded = ({ number, label, approval }: Branch) =>
  new AnabranchError(
    'approval-needed',
    `Branch ${number} (${label}) waits for approval to run: ${approval?.command}`,
    {
      hint: `${approval?.tool ? 'It is an MCP call' : 'There is no sandbox here'}. Pass --yes, or \`autoApprove: true\` to connect().`,
    },
  )

export type ScriptRun = ReturnType<typeof scriptRun>

/** The one run of a script: starts its branches in the order asked, waits for them, and stops them at the end. */
export function scriptRun(connection: OwnerConnection, defaults: ConnectOptions, hooks: ScriptHooks) {
  const { client, environment } = connection
  const lease = new AbortController()
  const ending = new AbortController()
  const watched = new Set<BranchId>()
  const pending = new Set<Promise<unknown>>()
  let run: RunId | undefined
  const inTurn = pLimit(1)
  let closing: Promise<void> | undefined

  /** Branch numbers set the merge order, so requests that take one go out one after another. */
  function inOrder<T>(request: () => Promise<T>): Promise<T> {
    return inTurn(() => {
      ending.signal.throwIfAborted()
      return request()
    })
  }

  async function startRoot({ options, ...root }: NewRoot): Promise<Branch> {
    const {
      title,
      project = environment.folder,
      agent,
      provider,
      effort,
      model,
      budget,
      webSearch,
      artifacts: _artifacts,
      ...shared
    } = defaults
    const body = {
      ...root,
      agent: root.agent ?? agent,
      provider,
      effort,
      model: root.model ?? model,
      origin: 'script' as const,
      environment,
    }
    if (run) return client.call('POST /runs/:run/branches', { params: { run }, body: { ...body, options } })
    const first = {
      title,
      project,
      webSearch,
      task: hooks.task,
      options: { ...shared, budgetUsd: budget },
      branchOptions: options,
    }
    const branch = await client.call('POST /runs', { body: { ...body, ...first } })
    run = branch.run
    const held = await client.call('POST /runs/:run/lease', { params: { run }, signal: lease.signal })
    held.body?.pipeTo(new WritableStream()).catch(() => {})
    hooks.onRun?.(run)
    return branch
  }

  /** Resolves with the branch once it no longer works. Aborting `signal` stops it first. */
  function waitFor(id: BranchId, signal: AbortSignal | undefined): Promise<Branch> {
    const stop = () =>
      void client.call('POST /branches/:branch/stop', { params: { branch: id } }).catch(() => {})
    watched.add(id)
    if (signal?.aborted) stop()
    signal?.addEventListener('abort', stop)
    return untilIdle(connection, id, hooks.approve, signal).finally(() =>
      signal?.removeEventListener('abort', stop),
    )
  }

  /** Runs a request during which the server drives forks of `parent` by itself, and sees to their approvals. */
  async function approvingUnder<T>(
    parent: string,
    signal: AbortSignal,
    request: (signal: AbortSignal) => Promise<T>,
  ) {
    const refused = new AbortController()
    const stop = connection.listen((event) => {
      if (
        event.type !== 'branch' ||
        event.value.parent !== parent ||
        !event.value.approval ||
        watched.has(event.value.id)
      )
        return
      if (hooks.approve) hooks.approve(event.value).catch((error: unknown) => refused.abort(error))
      else refused.abort(approvalNeeded(event.value))
    })
    return request(AbortSignal.any([signal, refused.signal])).finally(stop)
  }

  async function shutDown() {
    ending.abort(closed())
    await inTurn(() => {})
    try {
      if (run && !connection.lost.aborted)
        await client.call('POST /runs/:run/stop-script', { params: { run } })
    } finally {
      lease.abort()
      // Calls in flight need the stream to learn that their branches have stopped.
      await Promise.allSettled(pending)
      connection.close()
    }
  }

  return {
    connection,
    defaults,
    closing: ending.signal,
    approvingUnder,
    inOrder,
    startRoot,
    waitFor,
    /** Keeps count of a call without handling its rejection, which stays the script's to handle. */
    track<T>(call: () => Promise<T>): Promise<T> {
      const promise = call()
      pending.add(promise)
      return promise.finally(() => pending.delete(promise))
    },
    /** Resolves once no call is in flight, including those that the script did not await. */
    async idle() {
      while (pending.size > 0) {
        await Promise.allSettled(pending)
        await new Promise(setImmediate)
      }
    },
    close: () => (closing ??= shutDown()),
  }
}
