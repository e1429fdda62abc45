import type { Hash, ObjectReader } from '@anabranch/core'
import { type Entry, type FileEntry, fileOf, readListing } from './listing.ts'

// Paths in a tree are relative, with `/` between names. The root is ''.

/** The entry at a path. Symlinks are not followed. */
export function entryAt(objects: ObjectReader, tree: Hash, path: string): Entry | null {
  let entry: Entry | undefined = { type: 'directory', hash: tree }
  for (const name of path === '' ? [] : path.split('/')) {
    if (entry?.type !== 'directory') return null
    entry = readListing(objects, entry.hash).get(name)
  }
  return entry ?? null
}

/** The file or symlink at a path. */
export const fileAt = (objects: ObjectReader, tree: Hash, path: string) =>
  fileOf(entryAt(objects, tree, path))

export const isFileIn = (objects: ObjectReader, tree: Hash, path: string) =>
  fileAt(objects, tree, path) !== null

export function* walkFiles(objects: ObjectReader, tree: Hash, prefix = ''): Generator<[string, FileEntry]> {
  for (const [name, entry] of readListing(objects, tree)) {
    if (entry.type === 'directory') yield* walkFiles(objects, entry.hash, `${prefix}${name}/`)
    else yield [prefix + name, entry]
  }
}

export interface FileChange {
  readonly path: string
  readonly before: FileEntry | null
  readonly after: FileEntry | null
}
