import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { pathToFileURL } from 'node:url'
import type { Transferable } from 'node:worker_threads'
import { AnabranchError } from '@anabranch/core'
import pLimit from 'p-limit'
import { Tinypool } from 'tinypool'
import type { JobReply, Jobs } from './serve.ts'

export interface JobOptions {
  /** Past it the thread is ended, and the job fails with `took-too-long`. */
  deadlineMs?: number
  signal?: AbortSignal
  transfer?: Transferable[]
}

export interface WorkerPool<J extends Jobs> {
  run<Name extends keyof J & string>(
    job: Name,
    input: Parameters<J[Name]>[0],
    options?: JobOptions,
  ): Promise<Awaited<ReturnType<J[Name]>>>
}

/** The bundle has every worker beside it as JavaScript. From source, Node 20 needs tsx to load one. */
function moduleOf(owner: string, name: string): string {
  if (!owner.endsWith('.ts')) return new URL(`./${name}.worker.js`, owner).href
  // Only the ES module build of tsx's API can register itself.
  const tsx = pathToFileURL(
    createRequire(owner)
      .resolve('tsx/esm/api')
      .replace(/\.cjs$/, '.mjs'),
  )
  const file = new URL(`./${name}.worker.ts`, owner)
  const code = `(await import("${tsx}")).register(); export const { jobs } = await import("${file}")`
  return `data:text/javascript,${encodeURIComponent(code)}`
}

/**
 * Runs the `jobs` of `<name>.worker.ts`, which lies beside `owner` (the caller's `import.meta.url`).
 * Threads start on demand, and an idle one never keeps the process alive.
 */
export function workerPool<J extends Jobs>(
  owner: string,
  name: string,
  size = Math.min(4, availableParallelism()),
): WorkerPool<J> {
  let pool: Tinypool | undefined
  // Jobs wait here and not in the pool, so that waiting does not count against a deadline.
  const whenFree = pLimit(size)
  return {
    run: (job, input, { deadlineMs, signal, transfer: transferList } = {}) =>
      whenFree(async () => {
        signal?.throwIfAborted()
        const threads = {
          minThreads: 0,
          maxThreads: size,
          idleTimeout: 30_000,
          execArgv: [],
          useAtomics: false,
        }
        pool ??= new Tinypool({ ...threads, filename: moduleOf(owner, name), name: 'jobs' })
        const deadline = deadlineMs === undefined ? undefined : AbortSignal.timeout(deadlineMs)
        const ended = AbortSignal.any([signal ?? [], deadline ?? []].flat())
        const reply: JobReply = await pool
          .run({ job, input }, { signal: ended, transferList })
          .catch((error) => {
            signal?.throwIfAborted()
            if (!deadline?.aborted) throw error
            throw new AnabranchError(
              'took-too-long',
              `The work was ended after ${Number(deadlineMs) / 1000} s.`,
              {
                hint: 'Try it on less input.',
                kind: 'too-large',
              },
            )
          })
        if ('error' in reply) throw new AnabranchError(reply.error.code, reply.error.message, reply.error)
        return reply.output as never
      }),
  }
}
