import { workerPool } from '@anabranch/concurrency'
import { AnabranchError, type ObjectReader } from '@anabranch/core'
import { offloader, type PlacedFile, type WorkerJobs } from '@anabranch/trees'
import { mergeContent } from './merge.ts'

/** The same error, saying which file it is about. */
export function aboutFile(path: string, thrown: unknown): unknown {
  if (!(thrown instanceof AnabranchError)) return thrown
  const { code, message, hint, kind } = thrown
  return new AnabranchError(code, `Cannot merge ${path}. ${message}`, { hint, kind, cause: thrown })
}

function verifyFiles(objects: ObjectReader, files: readonly PlacedFile[]): void {
  for (const { path, entry } of files) {
    try {
      objects.read(entry.hash)
    } catch (thrown) {
      throw aboutFile(path, thrown)
    }
  }
}

export const mergeJobs = { mergeContent, verifyFiles }

export const runMergeJob = offloader(
  mergeJobs,
  workerPool<WorkerJobs<typeof mergeJobs>>(import.meta.url, 'text-merge'),
)
