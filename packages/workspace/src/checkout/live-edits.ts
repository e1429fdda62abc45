// Changes files under running processes. They are paused meanwhile, so none can put a symlink in a write's way.

import { chmodSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Hash, ObjectStore } from '@anabranch/core'
import { changedFiles, editTree, isLarge, type TreeEdit } from '@anabranch/trees'
import { updateDirectory } from '../disk/checkout.ts'
import { replaceFile, statOf } from '../disk/entries.ts'
import { lookAt } from '../disk/look.ts'
import type { Place } from '../layers/runner.ts'

/** Writes into the file that is there, since a watcher may hold that very one. False if that cannot be done. */
function rewrite(root: string, path: string, read: () => Uint8Array, executable: boolean): boolean {
  const stats = lookAt(root, path)
  if (!stats?.isFile() || stats.nlink > 1 || !(stats.mode & 0o200)) return false
  writeFileSync(join(root, path), read())
  if (executable !== Boolean(stats.mode & 0o100))
    chmodSync(join(root, path), executable ? stats.mode | 0o111 : stats.mode & ~0o111)
  return true
}

export async function applyTree(objects: ObjectStore, { root, inward }: Place, from: Hash, to: Hash) {
  const rewritten: TreeEdit[] = []
  for (const { path, before, after } of await changedFiles(objects, from, to)) {
    if (!before || !after || after.leftOut || after.type === 'symlink' || isLarge(after)) continue
    if (rewrite(root, path, () => objects.read(after.hash), after.type === 'executable'))
      rewritten.push([path, after])
  }
  await updateDirectory(objects, root, editTree(objects, from, rewritten), to, inward)
}

/** `source` is a layer's file. */
export async function applyFile({ root }: Place, path: string, source: string) {
  const bytes = readFileSync(source)
  const executable = Boolean((statOf(source)?.mode ?? 0) & 0o100)
  if (!rewrite(root, path, () => bytes, executable)) await replaceFile(root, path, bytes, executable)
}
