import { type JobOptions, pace, type WorkerPool } from '@anabranch/concurrency'
import type { Hash, ObjectReader, ObjectStore, PreparedObject } from '@anabranch/core'

import type { FileEntry } from '../tree/listing.ts'
import { openPrepared } from '../tree/objects.ts'

/** Work on file contents that can run in any thread. */
export type FileJobs = Record<string, (objects: ObjectReader, input: never) => unknown>

type JobPayload<Input> = { objects: PreparedObject[]; input: Input }

export type WorkerJobs<J extends FileJobs> = {
  [Name in keyof J]: (payload: JobPayload<Parameters<J[Name]>[1]>) => ReturnType<J[Name]>
}

/** Up to here the work takes a few milliseconds, which is less than a thread costs. */
const INLINE_BYTES = 192 * 1024
const BATCH_BYTES = 4 * 1024 * 1024
const BATCH_ITEMS = 200
const DEADLINE_MS = 30_000

export const totalSize = (files: readonly (FileEntry | null)[]) =>
  files.reduce((sum, file) => sum + (file?.size ?? 0), 0)

/** Splits items into runs that are small enough for one job. */
export function* inBatches<T>(items: readonly T[], sizeOf: (item: T) => number): Generator<T[]> {
  let batch: T[] = []
  let bytes = 0
  for (const item of items) {
    if (batch.length === BATCH_ITEMS || (batch.length > 0 && bytes + sizeOf(item) > BATCH_BYTES)) {
      yield batch
      batch = []
      bytes = 0
    }
    batch.push(item)
    bytes += sizeOf(item)
  }
  if (batch.length > 0) yield batch
}

/** Runs a job here if the files that it reads are small, and else in the pool under a deadline. */
export function offloader<J extends FileJobs>(jobs: J, pool: WorkerPool<WorkerJobs<J>>) {
  return async <Name extends keyof J & string>(
    objects: ObjectStore,
    reads: readonly (FileEntry | null)[],
    job: Name,
    input: Parameters<J[Name]>[1],
    { signal, deadlineMs = DEADLINE_MS }: Pick<JobOptions, 'signal' | 'deadlineMs'> = {},
  ): Promise<ReturnType<J[Name]>> => {
    await pace()
    signal?.throwIfAborted()
    if (reads.length <= 2 * BATCH_ITEMS && totalSize(reads) <= INLINE_BYTES) {
      return (jobs[job] as J[Name])(objects, input) as ReturnType<J[Name]>
    }
    const shipped = new Map<Hash, PreparedObject>()
    for (const file of reads) {
      if (file && !shipped.has(file.hash)) shipped.set(file.hash, objects.readPrepared(file.hash))
      await pace()
    }
    const payload = { objects: [...shipped.values()], input }
    return (await pool.run(job, payload as never, { signal, deadlineMs })) as ReturnType<J[Name]>
  }
}

/** The worker's side of `offloader`. Each object is verified as it is read. */
export function receiveJobs<J extends FileJobs>(jobs: J): WorkerJobs<J> {
  const received = Object.entries(jobs).map(([name, job]) => [
    name,
    ({ objects, input }: JobPayload<never>) => job(shippedReader(objects), input),
  ])
  return Object.fromEntries(received)
}

function shippedReader(objects: readonly PreparedObject[]): ObjectReader {
  const byHash = new Map(objects.map((object) => [object.hash, object]))
  return {
    read(hash) {
      const object = byHash.get(hash)
      if (object) return openPrepared(object)
      throw new Error(`Object ${hash} was not sent to the worker that needs it.`)
    },
  }
}
