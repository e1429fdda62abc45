import type { Hash, ObjectReader } from '@anabranch/core'
import { EMPTY_TREE, type Entry, type FileEntry, readListing, sameEntry } from '../tree/listing.ts'
import type { FileChange } from '../tree/read.ts'
import { pacer } from './offload.ts'
import type { Rename } from './similarity.ts'

/** A file's two versions. A renamed file is one pair, under its new path. */
export interface FilePair extends FileChange {
  readonly oldPath: string | null
  readonly similarity: number | null
}

const fileOf = (entry?: Entry): FileEntry | null => (entry?.type === 'directory' ? null : (entry ?? null))
const treeOf = (entry?: Entry) => (entry?.type === 'directory' ? entry.hash : EMPTY_TREE)

/** The files that differ, sorted by path. Unlike `diffTrees` it lets the event loop turn. */
export async function changedFiles(objects: ObjectReader, from: Hash, to: Hash): Promise<FileChange[]> {
  const changes: FileChange[] = []
  const pause = pacer()
  const pending = from === to ? [] : [{ from, to, prefix: '' }]
  for (let next = pending.pop(); next; next = pending.pop()) {
    const old = readListing(objects, next.from)
    const now = readListing(objects, next.to)
    for (const name of new Set([...old.keys(), ...now.keys()])) {
      const [was, is] = [old.get(name), now.get(name)]
      if (sameEntry(was, is)) continue
      const path = next.prefix + name
      if (fileOf(was) || fileOf(is)) changes.push({ path, before: fileOf(was), after: fileOf(is) })
      if (treeOf(was) !== treeOf(is)) pending.push({ from: treeOf(was), to: treeOf(is), prefix: `${path}/` })
    }
    await pause()
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1))
}

export function pairFiles(changes: readonly FileChange[], renames: readonly Rename[]): FilePair[] {
  const arrivals = new Map(renames.map((rename) => [rename.to, rename]))
  const departures = new Set(renames.map((rename) => rename.from))
  const departed = new Map(changes.filter(({ path }) => departures.has(path)).map((c) => [c.path, c.before]))
  return changes
    .filter(({ path }) => !departures.has(path))
    .map(({ path, before, after }) => {
      const rename = arrivals.get(path)
      if (!rename) return { path, before, after, oldPath: null, similarity: null }
      const { from, similarity } = rename
      return { path, before: departed.get(from) ?? null, after, oldPath: from, similarity }
    })
}
