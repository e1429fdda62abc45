// Large ignored folders, such as `node_modules`, go in a layer that runs share. A run's own copy holds what differs.

import type { Stats } from 'node:fs'
import { pace } from '@anabranch/concurrency'
import { ancestorsOf, parentOf } from '@anabranch/trees'
import type { DiskEntries } from '../disk/copy-entries.ts'
import { stampOf } from '../snapshot/stat-cache.ts'

/** How the project's entries were when they were copied. Empty for one that may have changed unseen. */
export type CopyStamps = ReadonlyMap<string, string>

const BULK_ENTRIES = 200

/** Past either, a new shared layer is made, of hard links where it can be. */
const MAX_DIFFERENCES = 500
const MAX_STALE_BYTES = 50_000_000

const DIRECTORY = 'directory'

export const stampOfEntry = (stats: Stats, now: number) =>
  stats.isDirectory() ? `${DIRECTORY} ${stats.mode}` : (stampOf(stats, now) ?? '')

/** The entries in those of the topmost `paths` that hold many. */
export async function findBulk(entries: DiskEntries, paths: readonly string[]): Promise<Set<string>> {
  const tops = new Map(paths.map((path) => [path, [] as string[]]))
  for (const [path, { stats }] of entries) {
    const pause = pace()
    if (pause) await pause
    const held = tops.get(path) ?? tops.get(parentOf(path))
    held?.push(path)
    if (held && stats.isDirectory()) tops.set(path, held)
  }
  const lists = paths.map((path) => tops.get(path) ?? [])
  return new Set(lists.filter(({ length }) => length >= BULK_ENTRIES).flat())
}

/** The topmost paths of a shared layer that must be hidden, or null if it is too different to be used. */
export async function compareWithShared(shared: CopyStamps, stamps: CopyStamps, bulk: ReadonlySet<string>) {
  const isDirectory = (stamp?: string) => stamp?.startsWith(DIRECTORY)
  const removed: string[] = []
  let [differences, staleBytes] = [0, 0]
  for (const path of bulk) if (!shared.has(path)) differences++
  for (const [path, stamp] of shared) {
    const pause = pace()
    if (pause) await pause
    const now = stamps.get(path)
    if (stamp !== '' && stamp === now) continue
    differences++
    // A file's stamp starts with its size.
    staleBytes += Number.parseInt(stamp, 10) || 0
    const isTopmost = parentOf(path) === '' || isDirectory(stamps.get(parentOf(path)))
    if (isTopmost && isDirectory(stamp) !== isDirectory(now)) removed.push(path)
  }
  return bulk.size > 0 && differences <= MAX_DIFFERENCES && staleBytes <= MAX_STALE_BYTES ? removed : null
}

/** Those of `entries` that are at `paths`, or above them. */
export function withAncestors(entries: DiskEntries, paths: Iterable<string>): DiskEntries {
  const chosen = new Set(paths)
  for (const path of chosen)
    if (!chosen.has(parentOf(path))) for (const at of ancestorsOf(path)) chosen.add(at)
  return new Map([...entries].filter(([path]) => chosen.has(path)))
}
