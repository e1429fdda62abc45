import { parentPort } from 'node:worker_threads'
import { type ErrorBody, type ErrorKind, toAnabranchError } from '@anabranch/core'

export type Jobs = Record<string, (input: never) => unknown>

export type JobReply = { output: unknown } | { error: ErrorBody & { kind: ErrorKind } }

/** The body of a `*.worker.ts` file: answers its pool's jobs, one at a time. */
export function serveJobs<J extends Jobs>(jobs: J): J {
  parentPort?.on('message', async ({ job, input }: { job: string; input: never }) => {
    let reply: JobReply
    try {
      reply = { output: await jobs[job]?.(input) }
    } catch (thrown) {
      const error = toAnabranchError(thrown)
      reply = { error: { ...error.toJSON(), kind: error.kind } }
    }
    parentPort?.postMessage(reply)
  })
  return jobs
}
