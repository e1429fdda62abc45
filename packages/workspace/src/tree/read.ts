import type { Hash, ObjectReader } from '@anabranch/core'
import { EMPTY_TREE, type Entry, type FileEntry, readListing, sameEntry } from './listing.ts'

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

const asFile = (entry: Entry | undefined) => (entry && entry.type !== 'directory' ? entry : null)
const asTree = (entry: Entry | undefined) => (entry?.type === 'directory' ? entry.hash : EMPTY_TREE)

/** The files that differ, in name order. Equal subtrees are never opened. */
export function diffTrees(objects: ObjectReader, from: Hash, to: Hash): FileChange[] {
  const changes: FileChange[] = []
  const visit = (fromTree: Hash, toTree: Hash, prefix: string) => {
    if (fromTree === toTree) return
    const old = readListing(objects, fromTree)
    const now = readListing(objects, toTree)
    for (const name of [...new Set([...old.keys(), ...now.keys()])].sort()) {
      const before = asFile(old.get(name))
      const after = asFile(now.get(name))
      if (!sameEntry(before, after)) changes.push({ path: prefix + name, before, after })
      visit(asTree(old.get(name)), asTree(now.get(name)), `${prefix}${name}/`)
    }
  }
  visit(from, to, '')
  return changes
}
