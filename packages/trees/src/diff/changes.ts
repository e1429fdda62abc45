import { pace } from '@anabranch/concurrency'
import type { Hash, ObjectReader } from '@anabranch/core'
import { type FileEntry, fileOf, type Listing, readListing, sameEntry, subtreeOf } from '../tree/listing.ts'
import type { FileChange } from '../tree/read.ts'
import type { Rename } from './similarity.ts'

/** A file's two versions. A renamed file is one pair, under its new path. */
export interface FilePair extends FileChange {
  readonly oldPath: string | null
  readonly similarity: number | null
}

/** For each path on which the trees differ, every tree's file. */
export type ChangeTable = ReadonlyMap<string, readonly (FileEntry | null)[]>

/** Sorted by path. A directory that is equal in all the trees is never opened, and the event loop keeps turning. */
export async function tabulateChanges(objects: ObjectReader, roots: readonly Hash[]): Promise<ChangeTable> {
  const rows: [string, (FileEntry | null)[]][] = []
  const differ = (trees: readonly Hash[]) => trees.some((tree) => tree !== trees[0])
  const pending = differ(roots) ? [{ trees: roots, prefix: '' }] : []
  for (let next = pending.pop(); next; next = pending.pop()) {
    const distinct = [...new Set(next.trees)]
    const listings = distinct.map((tree) => readListing(objects, tree))
    const places = next.trees.map((tree) => distinct.indexOf(tree))
    for (const name of differingNames(listings)) {
      const entries = places.map((place) => listings[place]?.get(name))
      const [files, trees] = [entries.map(fileOf), entries.map(subtreeOf)]
      if (files.some(Boolean)) rows.push([next.prefix + name, files])
      if (differ(trees)) pending.push({ trees, prefix: `${next.prefix}${name}/` })
    }
    await pace()
  }
  return new Map(rows.sort((a, b) => (a[0] < b[0] ? -1 : 1)))
}

function differingNames([first, ...others]: readonly Listing[]): Set<string> {
  const names = new Set<string>()
  for (const listing of others) {
    listing.forEach((entry, name) => {
      if (!sameEntry(entry, first?.get(name))) names.add(name)
    })
    for (const name of first?.keys() ?? []) if (!listing.has(name)) names.add(name)
  }
  return names
}

/** The files that differ between two trees, sorted by path. */
export async function changedFiles(objects: ObjectReader, from: Hash, to: Hash): Promise<FileChange[]> {
  const table = await tabulateChanges(objects, [from, to])
  return [...table].map(([path, [before = null, after = null]]) => ({ path, before, after }))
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
