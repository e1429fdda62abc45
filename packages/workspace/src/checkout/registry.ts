import { setTimeout as sleep } from 'node:timers/promises'
import { queues } from '@anabranch/concurrency'
import {
  AnabranchError,
  type BranchId,
  counted,
  type Files,
  type RunId,
  toAnabranchError,
} from '@anabranch/core'
import { LRUCache } from 'lru-cache'
import type { Checkout } from '../api/checkout.ts'
import type { Context } from '../api/context.ts'
import type { Access, Scope } from '../api/types.ts'
import type { FileWrite } from '../layers/parts.ts'
import type { Runner } from '../layers/runner.ts'
import { type OpenCheckout, openCheckout } from './checkout.ts'
import { commandSlots } from './slots.ts'

/** A checkout that was used this recently may be between two steps of one piece of work. */
const JUST_USED_MS = 1000
const ROOM_POLL_MS = 50

const tooMany = (limit: number) =>
  new AnabranchError(
    'too-many-checkouts',
    `${counted(limit, 'checkout')} may be open, and each has a terminal or an agent.`,
    {
      hint: 'Close a terminal or stop a branch, or start the server with a higher ANABRANCH_MAX_CHECKOUTS.',
      kind: 'unavailable',
    },
  )

/** The open checkouts. It closes idle ones, and keeps their number within the limit. */
export function checkoutRegistry(
  context: Context,
  runner: Runner,
  events: { onDiskFull?(scope: Scope): void },
) {
  const { checkouts: limit, idleMs } = context.limits
  const open = new Map<BranchId, OpenCheckout>()
  const writes = new LRUCache<string, FileWrite>({ max: 10_000 })
  const inTurn = queues()
  const slots = commandSlots(context.limits.commands)
  let opening = 0

  const closeQuietly = ({ api, scope }: OpenCheckout) =>
    api
      .close()
      .catch((error) =>
        console.error(`The checkout of ${scope.branch} did not close: ${toAnabranchError(error).message}`),
      )

  const unusedFor = (ms: number) =>
    [...open.values()]
      .filter((checkout) => checkout.usage().state !== 'busy' && Date.now() - checkout.usage().lastUsed >= ms)
      .sort((a, b) => a.usage().lastUsed - b.usage().lastUsed)

  const sweeper = setInterval(() => unusedFor(idleMs).forEach(closeQuietly), idleMs / 4).unref()

  /** Closes the checkout that is cheapest to open again, or waits for a command to end. */
  async function makeRoom(signal?: AbortSignal) {
    while (open.size + opening >= limit) {
      signal?.throwIfAborted()
      const unused = unusedFor(JUST_USED_MS)
      const chosen = unused.find((checkout) => checkout.usage().state === 'quiet') ?? unused[0]
      if (chosen) await closeQuietly(chosen)
      else if (opening === 0 && [...open.values()].every((checkout) => checkout.usage().hasPrograms))
        throw tooMany(limit)
      else await sleep(ROOM_POLL_MS)
    }
    opening++
  }

  function writesBetween(from: string | null, to: string | null): FileWrite[] | null {
    const found: FileWrite[] = []
    for (let at = to; at !== from; ) {
      const write = writes.get(at ?? '')
      if (!write) return null
      found.unshift(write)
      at = write.from
    }
    return found
  }

  async function findOrOpen(scope: Scope, files: Files, access: Access, signal?: AbortSignal) {
    const found = open.get(scope.branch)
    if (found && !found.isClosed()) return found
    await found?.api.closed
    await makeRoom(signal)
    const onDiskFull = async () => {
      await runner.dropIdle()
      events.onDiskFull?.(scope)
    }
    try {
      const checkout = await openCheckout(context, runner, {
        scope,
        files,
        access,
        slots,
        writesBetween,
        onDiskFull,
      })
      open.set(scope.branch, checkout)
      checkout.api.closed.then(() => open.get(scope.branch) === checkout && open.delete(scope.branch))
      return checkout
    } finally {
      opening--
    }
  }

  async function release(branch: BranchId) {
    const checkout = open.get(branch)
    if (checkout?.usage().state === 'quiet') await checkout.api.close()
  }

  return {
    async get(scope: Scope, files: Files, access: Access, signal?: AbortSignal): Promise<Checkout> {
      const checkout = await inTurn(scope.branch, () => findOrOpen(scope, files, access, signal))
      await checkout.update(files, access, signal).catch(async (error) => {
        await release(scope.branch)
        throw error
      })
      return checkout.api
    },
    find(branch: BranchId): Checkout | undefined {
      const checkout = open.get(branch)
      return checkout && !checkout.isClosed() ? checkout.api : undefined
    },
    release,
    takeNotices: (branch: BranchId) => open.get(branch)?.takeNotices() ?? [],
    noteWrite: (write: FileWrite) => void writes.set(write.to ?? '', write),
    layersInUse: (run: RunId) =>
      [...open.values()].flatMap((checkout) => (checkout.scope.run === run ? checkout.layersInUse() : [])),
    /** Those of one run, or all for good. */
    async closeAll(run?: RunId) {
      if (run === undefined) clearInterval(sweeper)
      await Promise.all(
        [...open.values()].filter(({ scope }) => run === undefined || scope.run === run).map(closeQuietly),
      )
    },
  }
}
