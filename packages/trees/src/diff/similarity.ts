import { posix } from 'node:path'
import type { ObjectReader } from '@anabranch/core'
import type { FileEntry } from '../tree/listing.ts'

export interface PlacedFile {
  readonly path: string
  readonly entry: FileEntry
}

export interface Rename {
  readonly from: string
  readonly to: string
  /** The share of the larger file that both hold, in percent. Only equal files have 100. */
  readonly similarity: number
}

const LEAST_SIMILARITY = 0.5
const CHUNK_BYTES = 64
const CANDIDATES_PER_FILE = 4

/** How many bytes lie in each distinct line, by the line's hash. Long lines count in pieces. */
function weighChunks(bytes: Uint8Array): Map<number, number> {
  const weights = new Map<number, number>()
  let hash = 0
  let length = 0
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number
    length++
    // A file whose line endings were converted is still the same file.
    if (byte !== 13) hash = Math.imul(hash ^ byte, 16777619) + 1
    if (byte !== 10 && length < CHUNK_BYTES && at < bytes.length - 1) continue
    weights.set(hash >> 1, (weights.get(hash >> 1) ?? 0) + length)
    hash = 0
    length = 0
  }
  return weights
}

/** Pairs removed files with added ones that are at least half the same, the most alike first. */
export function pairSimilar(
  objects: ObjectReader,
  { removed, added }: { removed: readonly PlacedFile[]; added: readonly PlacedFile[] },
): Rename[] {
  const holders = new Map<number, [source: number, weight: number][]>()
  removed.forEach(({ entry }, source) => {
    for (const [chunk, weight] of weighChunks(objects.read(entry.hash))) {
      const list = holders.get(chunk)
      if (list) list.push([source, weight])
      else holders.set(chunk, [[source, weight]])
    }
  })
  const candidates = added.flatMap((file) => {
    const shared = new Uint32Array(removed.length)
    for (const [chunk, weight] of weighChunks(objects.read(file.entry.hash))) {
      for (const [source, held] of holders.get(chunk) ?? []) {
        shared[source] = (shared[source] as number) + Math.min(weight, held)
      }
    }
    return bestSources(file, removed, shared)
  })
  const taken = new Set<string>()
  const renames: Rename[] = []
  for (const { from, to, score } of candidates.sort(byLikeness)) {
    if (taken.has(from) || taken.has(to)) continue
    taken.add(from).add(to)
    renames.push({ from, to, similarity: Math.min(99, Math.floor(score * 100)) })
  }
  return renames
}

interface Candidate {
  from: string
  to: string
  score: number
  sameName: boolean
}

const byLikeness = (a: Candidate, b: Candidate) =>
  b.score - a.score || Number(b.sameName) - Number(a.sameName)

function bestSources(file: PlacedFile, removed: readonly PlacedFile[], shared: Uint32Array): Candidate[] {
  const name = posix.basename(file.path)
  const candidates: Candidate[] = []
  removed.forEach(({ path, entry }, source) => {
    const score = (shared[source] as number) / Math.max(entry.size, file.entry.size)
    if (score < LEAST_SIMILARITY) return
    candidates.push({ from: path, to: file.path, score, sameName: posix.basename(path) === name })
  })
  return candidates.sort(byLikeness).slice(0, CANDIDATES_PER_FILE)
}
