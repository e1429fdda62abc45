import type { ChangeCounts, Hash, ObjectStore } from '@anabranch/core'
import { withoutUnknown } from '../tree/left-out.ts'
import type { FileEntry } from '../tree/listing.ts'
import type { FileChange } from '../tree/read.ts'
import { changedFiles, type FilePair, pairFiles } from './changes.ts'
import { DEFAULT_CONTEXT, type TextDiff } from './hunks.ts'
import { runDiffJob } from './jobs.ts'
import { inBatches, totalSize } from './offload.ts'
import { findRenames } from './renames.ts'
import { MAX_TEXT_BYTES } from './text.ts'

export interface FileDiff extends TextDiff {
  path: string
  status: 'added' | 'deleted' | 'modified' | 'renamed'
  /** With `similarity`, in percent, set only on a rename. */
  oldPath: string | null
  similarity: number | null
  before: FileEntry | null
  after: FileEntry | null
  /** Its content changed, and is not text. */
  binary: boolean
  /** Its content changed, and was over a limit or left out: no lines were counted. */
  tooLarge: boolean
}

export interface DescribeOptions {
  /** Only this file, by its old or its new path. */
  path?: string
  /** False leaves `hunks` empty, and still counts. */
  hunks?: boolean
  /** Unchanged lines around each edit: 3 unless given. */
  context?: number
}

interface DiffBudget {
  readonly files: number
  readonly bytes: number
}

const COUNT_LIMITS: DiffBudget = { files: 2000, bytes: 16 * 1024 * 1024 }
const DESCRIBE_LIMITS: DiffBudget = { files: 50_000, bytes: 256 * 1024 * 1024 }

/** The files whose content has to be read to compare a pair. */
const readsOf = ({ before, after }: FileChange) => (before?.hash === after?.hash ? [] : [before, after])
export const sizeOf = (pair: FileChange) => totalSize(readsOf(pair))

/** Every changed file, sorted by path. */
export async function describeChanges(
  objects: ObjectStore,
  from: Hash,
  to: Hash,
  { path, hunks = true, context = DEFAULT_CONTEXT }: DescribeOptions = {},
): Promise<FileDiff[]> {
  const changes = withoutUnknown(await changedFiles(objects, from, to))
  const mayHaveMoved = changes.some((c) => (path === undefined || c.path === path) && !(c.before && c.after))
  const pairs = pairFiles(changes, mayHaveMoved ? await findRenames(objects, changes) : [])
  const wanted = pairs.filter((pair) => path === undefined || pair.path === path || pair.oldPath === path)
  return describePairs(objects, wanted, DESCRIBE_LIMITS, hunks ? context : null)
}

/** Cheap enough for every step. Of a huge change it counts all the files but only some lines, and says `partial`. */
export async function countChanges(
  objects: ObjectStore,
  from: Hash,
  to: Hash,
): Promise<ChangeCounts & { partial?: true }> {
  const changes = withoutUnknown(await changedFiles(objects, from, to))
  const maxBytes = changes.length > COUNT_LIMITS.files ? 0 : COUNT_LIMITS.bytes
  const pairs = pairFiles(changes, await findRenames(objects, changes, { maxBytes }))
  const files = await describePairs(objects, pairs, COUNT_LIMITS, null)
  return {
    files: files.length,
    added: files.reduce((sum, file) => sum + file.added, 0),
    removed: files.reduce((sum, file) => sum + file.removed, 0),
    ...(files.some((file) => file.tooLarge) && { partial: true }),
  }
}

/** Compares two versions of a file. Null if either is binary. */
export async function compareFiles(
  objects: ObjectStore,
  before: FileEntry,
  after: FileEntry,
  { context = DEFAULT_CONTEXT, signal }: { context?: number; signal?: AbortSignal } = {},
): Promise<TextDiff | null> {
  const input = { files: [{ before, after }], context }
  const [diff] = await runDiffJob(objects, [before, after], 'diffFiles', input, { signal })
  return diff ?? null
}

async function describePairs(
  objects: ObjectStore,
  pairs: readonly FilePair[],
  limits: DiffBudget,
  context: number | null,
): Promise<FileDiff[]> {
  const described = pairs.map(withoutLines)
  for (const batch of inBatches(withinLimits(described, limits), sizeOf)) {
    const diffs = await runDiffJob(objects, batch.flatMap(readsOf), 'diffFiles', { files: batch, context })
    for (const [index, file] of batch.entries()) {
      Object.assign(file, diffs[index] ?? { binary: true }, { tooLarge: false })
    }
  }
  return described
}

function withoutLines(pair: FilePair): FileDiff {
  const { path, oldPath, similarity, before, after } = pair
  const tooLarge = readsOf(pair).length > 0
  // Spreading the pair here would take several times as long, on what may be 100,000 files.
  return {
    path,
    status: statusOf(pair),
    oldPath,
    similarity,
    before,
    after,
    binary: false,
    tooLarge,
    added: 0,
    removed: 0,
    hunks: [],
  }
}

function statusOf({ oldPath, before, after }: FilePair): FileDiff['status'] {
  if (oldPath !== null) return 'renamed'
  if (!before) return 'added'
  return after ? 'modified' : 'deleted'
}

function withinLimits(files: readonly FileDiff[], limits: DiffBudget): FileDiff[] {
  const chosen: FileDiff[] = []
  let bytesLeft = limits.bytes
  for (const file of files) {
    if (chosen.length === limits.files) break
    const reads = readsOf(file)
    if (reads.length === 0 || sizeOf(file) > bytesLeft) continue
    if (reads.some((entry) => entry && (entry.leftOut || entry.size > MAX_TEXT_BYTES))) continue
    bytesLeft -= sizeOf(file)
    chosen.push(file)
  }
  return chosen
}
