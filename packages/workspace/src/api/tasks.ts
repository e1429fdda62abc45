import { type RunId, shuttingDown, toAnabranchError } from '@anabranch/core'

export interface Tasks {
  /** Runs work that closing, or removing its run, must stop and wait for. */
  start<T>(
    run: RunId | null,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T>
  /** Runs `work` with the run to itself, or not at all if the run is busy. */
  alone(run: RunId, work: () => Promise<void>): Promise<void>
  stop(run: RunId): Promise<void>
  /** Stops every task, and refuses new ones. */
  close(): Promise<void>
}

export function createTasks(): Tasks {
  const busy = new Map<Promise<unknown>, { run: RunId | null; stop: AbortController }>()
  const reserved = new Map<RunId | null, Promise<unknown>>()
  let closed = false

  async function stopAll(chosen: (run: RunId | null) => boolean) {
    const stopped = [...busy].filter(([, { run }]) => chosen(run))
    for (const [, { stop }] of stopped) stop.abort()
    await Promise.allSettled(stopped.map(([working]) => working))
  }

  const start: Tasks['start'] = async (run, signal, work) => {
    if (closed) throw shuttingDown()
    const stop = new AbortController()
    const abort = () => stop.abort(signal?.reason)
    if (signal?.aborted) abort()
    signal?.addEventListener('abort', abort)
    const working = Promise.resolve(reserved.get(run)).then(() => work(stop.signal))
    busy.set(working, { run, stop })
    try {
      return await working
    } catch (error) {
      throw error === stop.signal.reason ? error : toAnabranchError(error)
    } finally {
      busy.delete(working)
      signal?.removeEventListener('abort', abort)
    }
  }

  return {
    start,
    async alone(run, work) {
      if ([...busy.values()].some((task) => task.run === run)) return
      const working = start(run, undefined, work)
      reserved.set(run, Promise.allSettled([working]))
      await working.finally(() => reserved.delete(run))
    },
    stop: (run) => stopAll((other) => other === run),
    close() {
      closed = true
      return stopAll(() => true)
    },
  }
}
