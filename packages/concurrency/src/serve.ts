import { type ErrorBody, type ErrorKind, toAnabranchError } from '@anabranch/core'

export type Jobs = Record<string, (input: never) => unknown>

export type JobReply = { output: unknown } | { error: ErrorBody & { kind: ErrorKind } }

/** A `*.worker.ts` file exports the result as `jobs`. Errors travel as values, which keeps their code and hint. */
export function serveJobs<J extends Jobs>(jobs: J): J {
  async function answer({ job, input }: { job: string; input: never }): Promise<JobReply> {
    try {
      return { output: await jobs[job]?.(input) }
    } catch (thrown) {
      const error = toAnabranchError(thrown)
      return { error: { ...error.toJSON(), kind: error.kind } }
    }
  }
  return Object.assign(answer, jobs)
}
