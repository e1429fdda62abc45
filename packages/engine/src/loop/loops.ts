import { setMaxListeners } from 'node:events'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { type BranchId, shuttingDown } from '@anabranch/core'

/** What a branch's loop is given. */
export interface Shift {
  /** Aborts on a stop, and when the engine closes. */
  readonly signal: AbortSignal
  /** Runs the tasks that wait for the branch to be between two model calls. */
  pause(): Promise<void>
}

/** Makes sure that one thing at a time moves each branch: its loop, or a task. */
export interface Loops {
  /** Runs the branch's loop, soon. Its status must already be `queued`. */
  start(branch: BranchId): void
  /** Runs `task` when the branch is idle or between two model calls. Never call it from that branch's own tool. */
  atRest<T>(branch: BranchId, task: () => T | Promise<T>): Promise<T>
  /** Aborts the loop, and resolves once it has come to rest. */
  stop(branch: BranchId): Promise<void>
  isStopping(branch: BranchId): boolean
  isLive(branch: BranchId): boolean
  /** Resolves once nothing moves the branch. */
  settled(branch: BranchId): Promise<void>
  /** How many branches have a loop or a task. */
  busy(): number
  close(): Promise<void>
}

interface Lane {
  tasks: (() => Promise<void>)[]
  /** Of the loop that is to start, and of the one that runs. */
  next?: AbortController
  running?: AbortController
  done: Promise<void>
}

/** `drive` must not reject. */
export function createLoops(drive: (branch: BranchId, shift: Shift) => Promise<void>): Loops {
  const lanes = new Map<BranchId, Lane>()
  let turnstile: Promise<void> = Promise.resolve()
  let closed = false

  async function work(branch: BranchId, lane: Lane) {
    const pause = async () => {
      for (let task = lane.tasks.shift(); task; task = lane.tasks.shift()) await task()
    }
    while (lane.tasks.length > 0 || lane.next) {
      await pause()
      if (!lane.next) continue
      // One start per turn of the event loop, so that a wide fan-out stalls no stream.
      turnstile = turnstile.then(() => nextTurn())
      await turnstile
      lane.running = lane.next
      lane.next = undefined
      await drive(branch, { signal: lane.running.signal, pause })
      lane.running = undefined
    }
    lanes.delete(branch)
  }

  function laneOf(branch: BranchId): Lane {
    if (closed) throw shuttingDown()
    const known = lanes.get(branch)
    if (known) return known
    const lane: Lane = { tasks: [], done: Promise.resolve().then(() => work(branch, lane)) }
    lanes.set(branch, lane)
    return lane
  }

  async function stop(branch: BranchId) {
    const lane = lanes.get(branch)
    lane?.next?.abort()
    lane?.running?.abort()
    await lane?.done
  }

  return {
    stop,
    start(branch) {
      const lane = laneOf(branch)
      if (!lane.next || lane.next.signal.aborted) lane.next = new AbortController()
      setMaxListeners(0, lane.next.signal)
    },
    atRest: (branch, task) =>
      new Promise((resolve, reject) => {
        laneOf(branch).tasks.push(() => Promise.resolve().then(task).then(resolve, reject))
      }),
    isStopping(branch) {
      const lane = lanes.get(branch)
      return (lane?.next ?? lane?.running)?.signal.aborted ?? false
    },
    async settled(branch) {
      await lanes.get(branch)?.done
    },
    isLive: (branch) => lanes.has(branch),
    busy: () => lanes.size,
    async close() {
      closed = true
      await Promise.all([...lanes.keys()].map(stop))
    },
  }
}
