import { queues, unlessAborted } from '@anabranch/concurrency'
import { AnabranchError, type BranchId, type Files, type Notice } from '@anabranch/core'
import type { Access, Checkout, Command, CommandOutcome, Placement, Scope } from '@anabranch/workspace'
import { isWorkerLost } from '../wire/peer.ts'
import type { Reply } from '../wire/replies.ts'
import type { WireFiles } from '../wire/requests.ts'
import { type RemoteCheckout, remoteCheckout } from './checkout.ts'

import type { Pool, Use } from './pool.ts'
import type { Provisioned } from './provision.ts'

/** Where a command is to run. */
export interface Destination {
  readonly pool: Pool
  readonly placement: Placement
}

interface Ready extends Provisioned {
  readonly use: Use
  readonly sent: WireFiles
}

const KEPT_CHARACTERS = 100_000

const unconfined = (reason: string) =>
  new AnabranchError(
    'worker-unconfined',
    `No sandbox works inside the worker, so it cannot keep commands off its network: ${reason}`,
    {
      hint: 'Allow user namespaces in containers, and use an image with mount and nsenter. Or pass --network to do without.',
      kind: 'unavailable',
    },
  )

const SHARED: Notice = {
  code: 'worker-unconfined',
  message:
    "No sandbox works inside the worker. Commands cannot reach the user's files, but branches there share ports and can see each other.",
}

/** Runs commands and opens checkouts on workers. */
export function remoteCommands() {
  const open = new Map<BranchId, RemoteCheckout>()
  const inOrder = queues()
  const inTurn = queues()

  /** Finds a worker, and gives it the files. No command has been sent yet, so a worker that turns out to be lost is replaced. */
  async function prepare(
    to: Destination,
    scope: Scope,
    files: Files,
    access: Access & Partial<Command>,
    mayRetry = true,
  ): Promise<Ready> {
    const { signal, discard: isCheck } = access
    const current = isCheck ? undefined : open.get(scope.branch)
    const use = await to.pool.take(files, { isCheck, signal, wanted: current?.worker })
    const { worker } = use
    try {
      if (!worker.sandboxed && !access.network) throw unconfined(worker.reason)
      if (current?.worker !== worker) await current?.api.close()
      const provisioned = await unlessAborted(worker.provision(scope, files, access, to.placement), signal)
      const isFirst = !worker.sandboxed && provisioned.files !== files
      const notices = [...provisioned.notices, ...(isFirst ? [SHARED] : [])]
      return { use, notices, files: provisioned.files, sent: await worker.send(provisioned.files) }
    } catch (error) {
      use.end()
      // A setup command is a command too, and may be what killed the worker.
      if (mayRetry && isWorkerLost(error) && !to.placement.setup)
        return prepare(to, scope, files, access, false)
      throw error
    }
  }

  function track(
    { placement }: Destination,
    scope: Scope,
    access: Access,
    { use, files }: Ready,
    described: Reply<'checkout'>,
  ) {
    const { worker } = use
    const provision = (next: Files) => worker.provision(scope, next, access, placement)
    const known = open.get(scope.branch)
    if (known?.worker === worker && known.state.id === described.id) {
      Object.assign(known.state, described, { access, provision })
      known.show(files)
      return known
    }
    const kept = use.again()
    const state = {
      ...described,
      files,
      access,
      provision,
      inOrder: <T>(work: () => Promise<T>) => inOrder(scope.branch, work),
    }
    const checkout: RemoteCheckout = remoteCheckout(worker, state, () => {
      kept.end()
      if (open.get(scope.branch) === checkout) open.delete(scope.branch)
    })
    open.set(scope.branch, checkout)
    return checkout
  }

  async function run(to: Destination, scope: Scope, files: Files, command: Command): Promise<CommandOutcome> {
    const { signal, discard, onOutput } = command
    const began = performance.now()
    let output = ''
    let ready: Ready | undefined
    const onText = (text: string) => {
      output = (output + text).slice(-KEPT_CHARACTERS)
      onOutput?.(text)
    }
    async function start() {
      ready = await prepare(to, scope, files, command)
      const { worker } = ready.use
      const shell = { command: command.command, timeoutMs: command.timeoutMs, discard }
      if (!discard) open.get(scope.branch)?.show(ready.files)
      const request = { scope, files: ready.sent, access: worker.accessOf(command), ...shell }
      return { ready, answer: worker.call('run', request, { signal, onText }) }
    }
    try {
      const { ready, answer } = await (discard ? start() : inOrder(scope.branch, start))
      const { checkout: described, ...outcome } = await answer
      const notices = [...ready.notices, ...outcome.notices]
      if (discard) return { ...outcome, notices, files }
      const after = await ready.use.worker.receive(outcome.files, ready.files)
      const checkout = described && track(to, scope, command, ready, described)
      checkout?.took(after)
      return { ...outcome, notices: [...(checkout?.notices.splice(0) ?? []), ...notices], files: after }
    } catch (error) {
      const stopped = {
        files,
        output,
        hints: [],
        ending: 'stopped',
        exitCode: null,
        durationMs: Math.round(performance.now() - began),
      } as const
      if (signal?.aborted && error === signal.reason) return { ...stopped, notices: [] }
      // A check that was cut short has neither passed nor failed.
      if (discard || !isWorkerLost(error)) throw error
      const message = `${error.message} What this command wrote is lost, and it was not run again. The next one starts from the files as they were before it.`
      return { ...stopped, notices: [{ code: error.code, message }] }
    } finally {
      ready?.use.end()
    }
  }

  return {
    run: (to: Destination, scope: Scope, files: Files, command: Command) =>
      command.discard
        ? run(to, scope, files, command)
        : inTurn(scope.branch, () => run(to, scope, files, command)),

    checkout: (
      to: Destination,
      scope: Scope,
      files: Files,
      access: Access,
      signal?: AbortSignal,
    ): Promise<Checkout> =>
      inOrder(scope.branch, async () => {
        const ready = await prepare(to, scope, files, { ...access, signal })
        try {
          const { worker } = ready.use
          const described = await worker.call(
            'checkout',
            { scope, files: ready.sent, access: worker.accessOf(access) },
            { signal },
          )
          const checkout = track(to, scope, access, ready, described)
          checkout.notices.push(...ready.notices)
          return checkout.api
        } finally {
          ready.use.end()
        }
      }),

    find: (branch: BranchId) => open.get(branch)?.api,

    async release(scope: Scope) {
      const checkout = open.get(scope.branch)
      const left = await checkout?.worker.call('release', { scope }).catch((error) => {
        if (!isWorkerLost(error)) throw error
      })
      if (!left?.isOpen) checkout?.markClosed()
    },
  }
}
