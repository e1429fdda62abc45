import { once } from 'node:events'
import type { BranchHandle } from '@anabranch/graph'
import pLimit from 'p-limit'
import type { TurnOptions } from './turn.ts'

type Start = Pick<TurnOptions, 'mayBegin' | 'onAnswering'>

/** Decides when a process may start, and when its first request may go. */
export function createProcessScheduler(maxProcesses: number) {
  const limit = pLimit(maxProcesses)
  /** By fork point and settings: resolves once the first sibling is answered, and so has filled the cache. */
  const leaders = new Map<string, Promise<void>>()

  function startOf(branch: BranchHandle): Start {
    const { forkedFrom, settings } = branch.record()
    const key = `${forkedFrom ?? branch.id} ${settings}`
    const leader = leaders.get(key)
    if (leader) return { mayBegin: leader, onAnswering() {} }
    let open = () => {}
    const answered = new Promise<void>((resolve) => {
      open = resolve
    })
    leaders.set(key, answered)
    function onAnswering() {
      if (leaders.get(key) === answered) leaders.delete(key)
      open()
    }
    return { mayBegin: Promise.resolve(), onAnswering }
  }

  return {
    async run<T>(branch: BranchHandle, signal: AbortSignal, work: (start: Start) => Promise<T>): Promise<T> {
      const queued = new AbortController()
      const working = limit(async () => {
        queued.abort()
        signal.throwIfAborted()
        const start = startOf(branch)
        return work(start).finally(start.onAnswering)
      })
      // A stop must not wait for a place in the queue.
      const stopped = once(signal, 'abort', queued).then(
        () => Promise.reject(signal.reason),
        () => working,
      )
      return Promise.race([working, stopped])
    },
  }
}
