import { type AnabranchError, toAnabranchError } from '@anabranch/core'

/** Work that runs in the background, outside any branch's loop, and that callers ask after by its id. */
export interface Job<State> {
  readonly id: string
  readonly state: State
  /** Resolves once the work has ended. */
  stop(): Promise<void>
  endedAt?: number
}

interface JobKind<State> {
  /** The error for an id that it does not have. */
  unknown?(id: string): AnabranchError
  /** How many ended jobs are remembered. Beyond that, each still is for `graceMs`. */
  keep: number
  graceMs?: number
  /** Frees what an ended job held. */
  dispose?(state: State): Promise<void>
}

export type Jobs = ReturnType<typeof createJobs>

/** The one registry of background work: checks, commands, previews and merge trials. */
export function createJobs({ closing }: { closing: AbortSignal }) {
  function register<State>({ unknown, keep, graceMs = 0, dispose }: JobKind<State>) {
    const jobs = new Map<string, Job<State>>()

    function get(id: string): Job<State> {
      const job = jobs.get(id)
      if (job) return job
      throw unknown?.(id) ?? new Error(`There is no job ${id}.`)
    }

    async function forget(id: string): Promise<State> {
      const { state, stop } = get(id)
      jobs.delete(id)
      await stop()
      await dispose?.(state)
      return state
    }

    /** `work` reports how it went through `state`. Its signal aborts when the job is stopped, or the server closes. */
    function start(id: string, state: State, work: (signal: AbortSignal) => Promise<void>): Job<State> {
      const ended = [...jobs.values()].filter(({ endedAt }) => endedAt !== undefined)
      for (const old of ended.slice(0, Math.max(0, ended.length - keep)))
        if (Date.now() - (old.endedAt ?? 0) >= graceMs) forget(old.id).catch(console.error)
      const stopping = new AbortController()
      const signal = AbortSignal.any([stopping.signal, closing])
      const stop = () => {
        stopping.abort()
        return settled
      }
      const job: Job<State> = { id, state, stop }
      jobs.set(id, job)
      const settled = work(signal)
        .catch((error) => console.error(`A job failed: ${toAnabranchError(error).message}`))
        .finally(() => {
          job.endedAt = Date.now()
        })
      return job
    }

    const list = () => [...jobs.values()]
    const close = async () => void (await Promise.all(list().map((job) => job.stop())))
    return { start, get, forget, list, close, find: (id: string) => jobs.get(id) }
  }

  return { register }
}
