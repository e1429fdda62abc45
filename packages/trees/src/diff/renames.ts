import { posix } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { ObjectStore } from '@anabranch/core'
import type { FileChange } from '../tree/read.ts'
import { runDiffJob } from './jobs.ts'
import { totalSize } from './offload.ts'
import type { PlacedFile, Rename } from './similarity.ts'
import { MAX_TEXT_BYTES } from './text.ts'

export interface RenameOptions {
  /** Where the files that may have moved hold more than this, only exact renames are found. */
  maxBytes?: number
  signal?: AbortSignal
}

const MAX_PAIRS = 25_000_000
const MAX_BYTES = 128 * 1024 * 1024

/** Which removed files became which added ones. An empty file says nothing of where it came from. */
export async function findRenames(
  objects: ObjectStore,
  changes: readonly FileChange[],
  { maxBytes = MAX_BYTES, signal }: RenameOptions = {},
): Promise<Rename[]> {
  const gone = new Set<PlacedFile>()
  const fresh = new Set<PlacedFile>()
  for (const { path, before, after } of changes) {
    if (before?.leftOut || after?.leftOut) continue
    if (before?.size && !after) gone.add({ path, entry: before })
    if (after?.size && !before) fresh.add({ path, entry: after })
  }
  const exact = [
    ...(await pairEqual(gone, fresh, contentAndName)),
    ...(await pairEqual(gone, fresh, content)),
  ]
  const removed = [...gone].filter(isComparable)
  const added = [...fresh].filter(isComparable)
  const reads = [...removed, ...added].map((file) => file.entry)
  const pairs = removed.length * added.length
  if (pairs === 0 || pairs > MAX_PAIRS || totalSize(reads) > maxBytes) return exact
  return [...exact, ...(await runDiffJob(objects, reads, 'pairSimilar', { removed, added }, { signal }))]
}

const isComparable = ({ entry }: PlacedFile) => entry.type !== 'symlink' && entry.size <= MAX_TEXT_BYTES
const content = ({ entry }: PlacedFile) => `${entry.type === 'symlink'} ${entry.hash}`
const contentAndName = (file: PlacedFile) => `${content(file)} ${posix.basename(file.path)}`

/** Takes the files with equal keys out of both sets, pairing them in path order. */
async function pairEqual(gone: Set<PlacedFile>, fresh: Set<PlacedFile>, keyOf: (file: PlacedFile) => string) {
  const renames: Rename[] = []
  if (gone.size === 0 || fresh.size === 0) return renames
  const sources = new Map<string, PlacedFile[]>()
  for (const file of [...gone].reverse()) {
    await pace()
    const key = keyOf(file)
    const equal = sources.get(key)
    if (equal) equal.push(file)
    else sources.set(key, [file])
  }
  for (const file of fresh) {
    await pace()
    const source = sources.get(keyOf(file))?.pop()
    if (!source) continue
    gone.delete(source)
    fresh.delete(file)
    renames.push({ from: source.path, to: file.path, similarity: 100 })
  }
  return renames
}
