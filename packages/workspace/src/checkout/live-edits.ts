// Changes files under running processes. Commands and services are paused meanwhile, so none can put a symlink in a write's way.

import { chmodSync, readFileSync, type Stats, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, ObjectStore } from '@anabranch/core'
import {
  ancestorsOf,
  below,
  changedFiles,
  editTree,
  isLarge,
  parentOf,
  type TreeEdit,
} from '@anabranch/trees'
import { mayHoldPaths, repoint } from '../directory/repoint.ts'

import { updateDirectory } from '../disk/checkout.ts'
import { copyAll } from '../disk/copy.ts'
import { directoryMaker, openParents, removeAll, removeIfEmpty, statOf } from '../disk/entries.ts'
import { lookAt } from '../disk/look.ts'
import type { Changes } from '../layers/layered.ts'
import type { Place } from '../layers/runner.ts'
import type { UntrackedFiles } from '../project/untracked.ts'

/** An untracked path that changes. `source` is its place in a layer, or null if it goes. */
export interface UntrackedEdit {
  readonly path: string
  readonly source: string | null
}

export interface LiveEdits {
  readonly trees: readonly [from: Hash, to: Hash]
  /** A directory comes before what it holds. */
  readonly untracked: readonly UntrackedEdit[]
}

/** How the paths that edits touched were left, so that a snapshot can tell them from the processes' own writes. */
export type Applied = Map<string, string>

const REWRITTEN_BYTES = 50_000_000

const stampOf = (stats: Stats | null) =>
  !stats ? '' : stats.isDirectory() ? '/' : `${stats.mode} ${stats.size} ${stats.mtimeMs}`

/** Changes without those that edits made. */
export const withoutApplied = ({ changed, removed }: Changes, applied: Applied): Changes => ({
  changed: new Map([...changed].filter(([path, { stats }]) => applied.get(path) !== stampOf(stats))),
  removed: removed.filter((path) => applied.get(path) !== ''),
})

/** Looks at every untracked file of both. Layers share an unchanged file, so its inode tells. */
export async function untrackedEdits(from: UntrackedFiles, to: UntrackedFiles): Promise<UntrackedEdit[]> {
  const edits: UntrackedEdit[] = []
  const directories = ['']
  for (const directory of directories) {
    for (const name of new Set([...from.list(directory), ...to.list(directory)])) {
      await pace()
      const path = below(directory, name)
      const [old, source] = [from.locate(path), to.locate(path)]
      const [before, after] = [old, source].map((place) => (place === null ? null : statOf(place)))
      const bothDirectories = before?.isDirectory() && after?.isDirectory()
      if (before?.ino !== after?.ino && !bothDirectories) edits.push({ path, source })
      if (before?.isDirectory() || after?.isDirectory()) directories.push(path)
    }
  }
  return edits
}

/** Writes into the file that is there, since a watcher may hold that very one. False if that cannot be done. */
function rewrite(root: string, path: string, read: () => Uint8Array, executable: boolean): boolean {
  const stats = lookAt(root, path)
  if (!stats?.isFile() || stats.nlink > 1 || !(stats.mode & 0o200)) return false
  writeFileSync(join(root, path), read())
  if (executable !== Boolean(stats.mode & 0o100))
    chmodSync(join(root, path), executable ? stats.mode | 0o111 : stats.mode & ~0o111)
  return true
}

async function applyTree(
  objects: ObjectStore,
  { root, inward }: Place,
  from: Hash,
  to: Hash,
): Promise<string[]> {
  const changes = await changedFiles(objects, from, to)
  const rewritten: TreeEdit[] = []
  for (const { path, before, after } of changes) {
    await pace()
    if (!before || !after || after.leftOut || after.type === 'symlink' || isLarge(after)) continue
    if (rewrite(root, path, () => objects.read(after.hash), after.type === 'executable'))
      rewritten.push([path, after])
  }
  await updateDirectory(objects, root, editTree(objects, from, rewritten), to, inward)
  return changes.map(({ path }) => path)
}

async function copyIn({ root, inward }: Place, path: string, source: string) {
  const [stats, target] = [statOf(source), join(root, path)]
  if (!stats) return
  directoryMaker(root)(stats.isDirectory() ? path : parentOf(path))
  if (stats.isDirectory()) return chmodSync(target, stats.mode | 0o700)
  const isSmall = stats.isFile() && stats.size < REWRITTEN_BYTES && stats.mode & 0o400
  if (!isSmall || !rewrite(root, path, () => readFileSync(source), Boolean(stats.mode & 0o100))) {
    await removeAll(target)
    // The snapshot that made the layer has named what cannot be read.
    await copyAll(source, target, { onUnreadable: () => {} })
  }
  if (inward && mayHoldPaths(path, stats)) await repoint(root, [path], inward)
}

export async function applyEdits(
  objects: ObjectStore,
  place: Place,
  { trees, untracked }: LiveEdits,
  applied: Applied,
) {
  const { root } = place
  for (const { path, source } of untracked.toReversed()) {
    await pace()
    if (source !== null || !openParents(root, path)) continue
    // A directory may hold tracked files too.
    if (statOf(join(root, path))?.isDirectory()) removeIfEmpty(join(root, path))
    else await removeAll(join(root, path))
  }
  const tracked = await applyTree(objects, place, ...trees)
  for (const { path, source } of untracked) if (source !== null) await copyIn(place, path, source)
  const touched = [...tracked, ...untracked.map(({ path }) => path)].flatMap((path) => [
    path,
    ...ancestorsOf(path),
  ])
  for (const path of new Set(touched)) {
    await pace()
    applied.set(path, stampOf(statOf(join(root, path))))
  }
}
