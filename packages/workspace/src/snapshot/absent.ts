import { basename, join } from 'node:path'
import type { Hash } from '@anabranch/core'
import {
  ancestorsOf,
  editTree,
  entryAt,
  type FileChange,
  type FileEntry,
  isFileIn,
  isLeftOut,
  parentOf,
  readNote,
  type TreeEdit,
} from '@anabranch/trees'
import { ifVisible, namesIn, statOf } from '../disk/entries.ts'
import type { ScanRequest } from './scan.ts'
import type { FoundDirectory } from './walk.ts'

/** A name that is not UTF-8 can be found only by listing its directory. */
export const isOnDisk = (root: string, path: string): boolean =>
  Boolean(
    ifVisible(() =>
      path.includes('\uFFFD')
        ? namesIn(join(root, parentOf(path))).includes(basename(path))
        : statOf(join(root, path)),
    ),
  )

function isIgnored(root: FoundDirectory, path: string): boolean {
  let directory = root
  for (const name of path.split('/')) {
    const inner = directory.directories.get(name)
    if (!inner) break
    directory = inner
  }
  return directory.rules.ignores(path, false) || directory.rules.ignores(path, true)
}

/**
 * A checkout lacks a left-out path that could not be copied, or that came with a merge or an archive. Its
 * absence is then no deletion, so this puts its entry back in the tree that a scan found.
 */
export function keepAbsent(
  request: ScanRequest,
  found: FoundDirectory,
  tree: Hash,
  removed: readonly FileChange[],
): Hash {
  const { objects, root, cache } = request
  const absent = removed.flatMap(({ path, before }) => (isLeftOut(before) ? [[path, before] as const] : []))
  if (absent.length === 0) return tree
  const emptied = new Set(removed.flatMap(({ path, before }) => (isLeftOut(before) ? [] : ancestorsOf(path))))
  const lastScan = cache?.get('')?.hash
  const {
    wasOnDisk = (path) => Boolean(lastScan && objects.has(lastScan) && entryAt(objects, lastScan, path)),
  } = request

  function stays(path: string, entry: FileEntry): boolean {
    const folders = ancestorsOf(path)
    const isFile = (folder: string) => isFileIn(objects, tree, folder)
    if (entryAt(objects, tree, path) || folders.some(isFile)) return false
    if (!isOnDisk(root, path)) {
      if (wasOnDisk(path) || folders.some((folder) => emptied.has(folder) && !isOnDisk(root, folder)))
        return false
      if (!isIgnored(found, path)) return true
    }
    // Like a tracked file, one of the project's own stays when it becomes ignored.
    return readNote(objects, entry).inProject
  }

  const kept: TreeEdit[] = absent.filter(([path, entry]) => stays(path, entry))
  return editTree(objects, tree, kept)
}
