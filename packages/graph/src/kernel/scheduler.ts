import { setMaxListeners } from 'node:events'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { type BranchId, shuttingDown } from '@anabranch/core'

/** What a branch's loop is given. */
export interface LoopContext {
  /** Aborts on a stop, and when the engine closes. */
  readonly signal: AbortSignal
  /** Runs the tasks that wait for the branch to be between two model calls. */
  runLockedTasks(): Promise<void>
}

/** Makes sure that one thing at a time moves each branch: its loop, or a task. */
export interface Scheduler {
  /** Runs the branch's loop, soon. Its status must already be `queued`. */
  start(branch: BranchId): void
  /** Runs `task` when the branch is idle or between two model calls. Never call it from that branch's own tool. */
  withLock<T>(branch: BranchId, task: () => T | Promise<T>): Promise<T>
  /** Aborts the loop, and resolves once it has ended. */
  stop(branch: BranchId): Promise<void>
  isStopping(branch: BranchId): boolean
  isBusy(branch: BranchId): boolean
  /** Resolves once nothing moves the branch. */
  settled(branch: BranchId): Promise<void>
  /** How many branches have a loop or a task. */
  busy(): number
  close(): Promise<void>
}

interface BranchQueue {
  tasks: (() => Promise<void>)[]
  /** Of the loop that is to start, and of the one that runs. */
  next?: AbortController
  running?: AbortController
  done: Promise<void>
}

/** `drive` must not reject. */
export function createScheduler(drive: (branch: BranchId, context: LoopContext) => Promise<void>): Scheduler {
  const queues = new Map<BranchId, BranchQueue>()
  let lastStart: Promise<void> = Promise.resolve()
  let closed = false

  async function work(branch: BranchId, queue: BranchQueue) {
    const runLockedTasks = async () => {
      for (let task = queue.tasks.shift(); task; task = queue.tasks.shift()) await task()
    }
    while (queue.tasks.length > 0 || queue.next) {
      await runLockedTasks()
      if (!queue.next) continue
      // One start per turn of the event loop, so that a wide fan-out stalls no stream.
      lastStart = lastStart.then(() => nextTurn())
      await lastStart
      queue.running = queue.next
      queue.next = undefined
      await drive(branch, { signal: queue.running.signal, runLockedTasks })
      queue.running = undefined
    }
    queues.delete(branch)
  }

  function queueOf(branch: BranchId): BranchQueue {
    if (closed) throw shuttingDown()
    const known = queues.get(branch)
    if (known) return known
    const queue: BranchQueue = { tasks: [], done: Promise.resolve().then(() => work(branch, queue)) }
    queues.set(branch, queue)
    return queue
  }

  async function stop(branch: BranchId) {
    const queue = queues.get(branch)
    queue?.next?.abort()
    queue?.running?.abort()
    await queue?.done
  }

  return {
    stop,
    start(branch) {
      const queue = queueOf(branch)
      if (!queue.next || queue.next.signal.aborted) queue.next = new AbortController()
      setMaxListeners(0, queue.next.signal)
    },
    withLock: (branch, task) =>
      new Promise((resolve, reject) => {
        queueOf(branch).tasks.push(() => Promise.resolve().then(task).then(resolve, reject))
      }),
    isStopping(branch) {
      const queue = queues.get(branch)
      return (queue?.next ?? queue?.running)?.signal.aborted ?? false
    },
    async settled(branch) {
      await queues.get(branch)?.done
    },
    isBusy: (branch) => queues.has(branch),
    busy: () => queues.size,
    async close() {
      closed = true
      await Promise.all([...queues.keys()].map(stop))
    },
  }
}
