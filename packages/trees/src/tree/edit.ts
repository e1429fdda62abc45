import { AnabranchError, type Hash, type ObjectStore } from '@anabranch/core'
import {
  EMPTY_TREE,
  type Entry,
  type FileEntry,
  isLegalName,
  readListing,
  subtreeOf,
  writeListing,
} from './listing.ts'
import type { FileChange } from './read.ts'

/** A path and what it should hold; null removes it. */
export type TreeEdit = readonly [path: string, entry: Entry | null]

interface EditNode {
  entry?: Entry | null
  below: Map<string, EditNode>
}

export function storeFile(
  objects: ObjectStore,
  bytes: Uint8Array,
  type: FileEntry['type'] = 'file',
): FileEntry {
  return { type, hash: objects.write(bytes), size: bytes.length }
}

/**
 * Returns the edited tree, rewriting only the directories on the edits' paths. Order does not
 * matter: an edit of a path applies before the edits below it, and files below replace a file.
 */
export function editTree(objects: ObjectStore, tree: Hash, edits: Iterable<TreeEdit>): Hash {
  const root: EditNode = { below: new Map() }
  for (const [path, entry] of edits) {
    let node = root
    for (const name of path.split('/')) {
      if (!isLegalName(name)) {
        throw new AnabranchError(
          'invalid-path',
          `${JSON.stringify(path)} is not a path inside the project.`,
          {
            hint: 'Give a relative path without "." or "..".',
          },
        )
      }
      const next = node.below.get(name) ?? { below: new Map() }
      node.below.set(name, next)
      node = next
    }
    node.entry = entry
  }
  return objects.batch(() => applyEdits(objects, tree, root))
}

/** The tree with each changed file as it was before its change, or is after it. */
export function withChanges(
  objects: ObjectStore,
  tree: Hash,
  changes: readonly FileChange[],
  side: 'before' | 'after' = 'after',
): Hash {
  const edits = changes.map((change): TreeEdit => [change.path, change[side]])
  return editTree(objects, tree, edits)
}

function applyEdits(objects: ObjectStore, tree: Hash, edits: EditNode): Hash {
  const listing = new Map(readListing(objects, tree))
  for (const [name, node] of edits.below) {
    let entry = node.entry === undefined ? listing.get(name) : node.entry
    if (node.below.size > 0) {
      const hash = applyEdits(objects, subtreeOf(entry), node)
      if (hash !== EMPTY_TREE || entry?.type === 'directory') entry = { type: 'directory', hash }
    }
    if (!entry || (entry.type === 'directory' && entry.hash === EMPTY_TREE)) listing.delete(name)
    else listing.set(name, entry)
  }
  return writeListing(objects, listing)
}
