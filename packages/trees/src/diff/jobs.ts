import { workerPool } from '@anabranch/concurrency'
import type { ObjectReader } from '@anabranch/core'
import type { FileChange } from '../tree/read.ts'
import { formatPatch } from './git-format.ts'
import { diffReadably, type TextDiff } from './hunks.ts'
import { offloader, type WorkerJobs } from './offload.ts'
import { pairSimilar } from './similarity.ts'
import { isBinary, toRawText } from './text.ts'

type FileSides = Pick<FileChange, 'before' | 'after'>

/** Null for a binary file. */
function diffFiles(
  objects: ObjectReader,
  { files, context }: { files: readonly FileSides[]; context: number | null },
): (TextDiff | null)[] {
  return files.map(({ before, after }) => {
    const old = before ? objects.read(before.hash) : new Uint8Array()
    const now = after ? objects.read(after.hash) : new Uint8Array()
    return isBinary(old) || isBinary(now) ? null : diffReadably(toRawText(old), toRawText(now), context)
  })
}

export const diffJobs = { diffFiles, formatPatch, pairSimilar }

export const runDiffJob = offloader(
  diffJobs,
  workerPool<WorkerJobs<typeof diffJobs>>(import.meta.url, 'text-diff'),
)
