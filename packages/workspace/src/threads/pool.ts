import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { pathToFileURL } from 'node:url'
import { type Transferable, Worker } from 'node:worker_threads'
import { AnabranchError } from '@anabranch/core'
import type { JobReply, Jobs } from './serve.ts'

export interface JobOptions {
  /** Past it the thread is ended, and the job fails with `took-too-long`. */
  deadlineMs?: number
  signal?: AbortSignal
  transfer?: readonly Transferable[]
}

export interface WorkerPool<J extends Jobs> {
  run<Name extends keyof J & string>(
    job: Name,
    input: Parameters<J[Name]>[0],
    options?: JobOptions,
  ): Promise<Awaited<ReturnType<J[Name]>>>
}

const IDLE_MS = 30_000

/** The bundle has every worker beside it as JavaScript. From source, Node 20 needs tsx to load one. */
function startWorker(owner: string, name: string): Worker {
  if (!owner.endsWith('.ts')) return new Worker(new URL(`./${name}.worker.js`, owner))
  // Only the ES module build of tsx's API can register itself.
  const tsx = pathToFileURL(
    createRequire(owner)
      .resolve('tsx/esm/api')
      .replace(/\.cjs$/, '.mjs'),
  ).href
  const file = new URL(`./${name}.worker.ts`, owner).href
  const code = `import(${JSON.stringify(tsx)}).then((tsx) => (tsx.register(), import(${JSON.stringify(file)})))`
  return new Worker(code, { eval: true, execArgv: [] })
}

/**
 * Runs the jobs of `<name>.worker.ts`, which lies beside `owner` (the caller's `import.meta.url`).
 * Threads start on demand, and an idle one never keeps the process alive.
 */
export function workerPool<J extends Jobs>(
  owner: string,
  name: string,
  size = Math.min(4, availableParallelism()),
): WorkerPool<J> {
  const idle = new Map<Worker, NodeJS.Timeout>()
  const waiting: (() => void)[] = []
  let busy = 0

  async function take(): Promise<Worker> {
    if (busy < size) busy++
    else await new Promise<void>((resolve) => waiting.push(resolve))
    for (const [worker, timer] of idle) {
      clearTimeout(timer)
      idle.delete(worker)
      worker.ref()
      return worker
    }
    return startWorker(owner, name)
  }

  function giveBack(worker: Worker, reusable: boolean) {
    const end = () => {
      idle.delete(worker)
      void worker.terminate()
    }
    if (reusable) {
      worker.unref()
      idle.set(worker, setTimeout(end, IDLE_MS).unref())
    } else end()
    const next = waiting.shift()
    if (next) next()
    else busy--
  }

  return {
    async run(job, input, options = {}) {
      const worker = await take()
      let reply: JobReply | undefined
      try {
        options.signal?.throwIfAborted()
        reply = await exchange(worker, { job, input }, options)
      } finally {
        giveBack(worker, reply !== undefined)
      }
      if ('error' in reply) throw new AnabranchError(reply.error.code, reply.error.message, reply.error)
      return reply.output as never
    },
  }
}

function exchange(worker: Worker, message: object, { deadlineMs, signal, transfer }: JobOptions) {
  const settled = new AbortController()
  let timer: NodeJS.Timeout | undefined
  let onMessage: (reply: JobReply) => void
  let onError: (error: unknown) => void
  return new Promise<JobReply>((resolve, reject) => {
    onMessage = resolve
    onError = reject
    worker.on('message', onMessage).on('error', onError)
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: settled.signal })
    if (deadlineMs !== undefined) timer = setTimeout(() => reject(tookTooLong(deadlineMs)), deadlineMs)
    worker.postMessage(message, transfer)
  }).finally(() => {
    settled.abort()
    clearTimeout(timer)
    worker.off('message', onMessage).off('error', onError)
  })
}

const tookTooLong = (deadlineMs: number) =>
  new AnabranchError('took-too-long', `The work was ended after ${deadlineMs / 1000} s.`, {
    hint: 'Try it on less input.',
    kind: 'too-large',
  })
