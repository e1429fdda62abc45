import { unlessAborted } from '@anabranch/concurrency'
import type { Files } from '@anabranch/core'
import { hasServices } from '@anabranch/workspace'
import { holderOf } from './layers.ts'
import type { ProvisionedWorker } from './provision.ts'

interface Member {
  starting?: Promise<ProvisionedWorker>
  worker?: ProvisionedWorker
  /** Commands and open checkouts. */
  users: number
  checks: number
  idle?: NodeJS.Timeout
  /** When it last failed to start. */
  failedAt: number
}

export interface PoolOptions {
  readonly size: number
  /** How many checks one worker takes at once. */
  readonly slots: number
  readonly idleMs: number
  start(signal: AbortSignal): Promise<ProvisionedWorker>
}

export interface Use {
  readonly worker: ProvisionedWorker
  /** Another use of the same worker, which also has to be ended. */
  again(): Use
  end(): void
}

export type Pool = ReturnType<typeof createPool>

const RETRY_MS = 60_000

/** Up to so many workers, each started when there is work for it, and stopped once it has been idle. */
export function createPool({ size, slots, idleMs, start }: PoolOptions) {
  const members = Array.from({ length: size }, (): Member => ({ users: 0, checks: 0, failedAt: 0 }))
  const waiting: (() => void)[] = []
  const leaving = new Set<Promise<unknown>>()
  const closing = new AbortController()

  const isUp = ({ worker }: Member) => worker !== undefined && !worker.isClosed()

  function workerOf(member: Member): Promise<ProvisionedWorker> {
    if (member.worker?.isClosed()) {
      // The old container is stopped, since its replacement mounts the same volume.
      const gone = member.worker.stop().finally(() => leaving.delete(gone))
      leaving.add(gone)
      member.worker = member.starting = undefined
    }
    member.starting ??= Promise.all(size === 1 ? leaving : [])
      .then(() => start(closing.signal))
      .then(
        (worker) => (member.worker = worker),
        (error) => {
          Object.assign(member, { starting: undefined, failedAt: Date.now() })
          throw error
        },
      )
    return member.starting
  }

  function occupy(member: Member, isCheck: boolean): () => void {
    let ended = false
    clearTimeout(member.idle)
    member.users++
    member.checks += Number(isCheck)
    return () => {
      if (ended) return
      ended = true
      member.checks -= Number(isCheck)
      if (--member.users === 0) member.idle = setTimeout(() => void member.worker?.stop(), idleMs).unref()
      for (const wake of waiting.splice(0)) wake()
    }
  }

  /** A branch goes to the worker that holds its layers. A check prefers that one, but takes any free slot. */
  function choose(files: Files, isCheck: boolean, wanted?: ProvisionedWorker): Member | undefined {
    const up = members.filter(isUp)
    const own =
      up.find(({ worker }) => worker?.id === holderOf(files)) ?? up.find(({ worker }) => worker === wanted)
    const hasRoom = (member: Member) => !isCheck || member.checks < slots
    if (own && hasRoom(own)) return own
    // A check with services waits for that worker, since only it has their data.
    if (own && hasServices(files)) return undefined
    const usable = members.filter((member) => up.length === 0 || Date.now() - member.failedAt > RETRY_MS)
    const load = (member: Member) => (isCheck ? member.checks : member.users) + (member.starting ? 0 : 0.5)
    return [...new Set([...up, ...usable])].filter(hasRoom).sort((a, b) => load(a) - load(b))[0]
  }

  const useOf = (member: Member, worker: ProvisionedWorker, end: () => void): Use => ({
    worker,
    end,
    again: () => useOf(member, worker, occupy(member, false)),
  })

  return {
    async take(
      files: Files,
      {
        isCheck = false,
        wanted,
        signal,
      }: { isCheck?: boolean; wanted?: ProvisionedWorker; signal?: AbortSignal },
    ) {
      for (;;) {
        closing.signal.throwIfAborted()
        const member = choose(files, isCheck, wanted)
        if (!member) {
          await unlessAborted(new Promise<void>((wake) => waiting.push(wake)), signal)
          continue
        }
        const end = occupy(member, isCheck)
        try {
          return useOf(member, await unlessAborted(workerOf(member), signal), end)
        } catch (error) {
          end()
          // A cluster may have room for fewer pods than were asked for.
          if (signal?.aborted || !members.some(isUp)) throw error
        }
      }
    },
    workers: () => members.filter(isUp).map(({ worker }) => worker as ProvisionedWorker),
    async close(reason: unknown) {
      closing.abort(reason)
      for (const wake of waiting.splice(0)) wake()
      await Promise.allSettled([...leaving, ...members.map(async ({ starting }) => (await starting)?.stop())])
    },
  }
}
