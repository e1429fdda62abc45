import { mkdirSync, renameSync, rmdirSync, type Stats, symlinkSync, unlinkSync } from 'node:fs'
import { open, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type ObjectStore, systemCode } from '@anabranch/core'
import { ancestorsOf, below, type FileChange, type FileEntry, parentOf, readChunks } from '@anabranch/trees'
import { isDenied } from '../disk/entries.ts'
import { brokenParent, entriesFrom, isUntouched, lookAt, statIfMatches } from '../disk/look.ts'

export interface Swap extends FileChange {
  /** The name under which the new file is written, beside the old one. */
  readonly spare: string
  /** By default the old file's, or what the umask gives. */
  readonly mode: number | undefined
}

/** Whoever may read an executable may run it. */
function modeFor(type: FileEntry['type'], mode: number): number {
  if (Boolean(mode & 0o100) === (type === 'executable')) return mode
  return type === 'executable' ? mode | 0o100 | ((mode & 0o444) >> 2) : mode & ~0o111
}

function makeParents(root: string, path: string): boolean {
  for (let parent = brokenParent(root, path); parent; parent = brokenParent(root, path)) {
    if (parent.stats) return false
    mkdirSync(join(root, parent.path))
  }
  return true
}

async function writeSpare(
  objects: ObjectStore,
  file: string,
  { type, hash }: FileEntry,
  like: Partial<Stats>,
) {
  if (type === 'symlink') return symlinkSync(Buffer.from(objects.read(hash)), file)
  const usual = type === 'executable' ? 0o777 : 0o666
  const handle = await open(file, 'wx', like.mode === undefined ? usual : 0o600)
  try {
    await writeFile(handle, readChunks(objects, hash))
    if (process.getuid?.() === 0) await handle.chown(like.uid ?? -1, like.gid ?? -1)
    if (like.mode !== undefined) await handle.chmod(modeFor(type, like.mode & 0o7777))
    await handle.sync()
  } finally {
    await handle.close()
  }
}

/** Directories that hold no file give way, since no tree records them. */
function makeRoom(root: string, path: string): boolean {
  const stats = lookAt(root, path)
  if (!stats?.isDirectory()) return !stats
  const entries = [...entriesFrom(root, path)]
  if (!entries.every(({ isDirectory }) => isDirectory)) return false
  for (const entry of entries.reverse()) rmdirSync(join(root, entry.path))
  return true
}

/**
 * Turns one path from `before` into `after` atomically. It returns false, and leaves the path alone, if
 * anything else is there: nothing is awaited between the last look and the rename.
 */
export async function swapFile(objects: ObjectStore, root: string, swap: Swap): Promise<boolean> {
  const { path, before, after } = swap
  const old = before && (await statIfMatches(root, path, before))
  if (before && !old) return false
  const isReady = () => (old ? isUntouched(old, lookAt(root, path)) : makeRoom(root, path))
  if (!after) {
    if (!isReady()) return false
    unlinkSync(join(root, path))
    return true
  }
  if (!makeParents(root, path)) return false
  const spare = join(root, below(parentOf(path), swap.spare))
  const like = old?.isFile()
    ? { uid: old.uid, gid: old.gid, mode: swap.mode ?? old.mode }
    : { mode: swap.mode }
  await writeSpare(objects, spare, after, like)
  const ready = isReady()
  if (ready) renameSync(spare, join(root, path))
  else unlinkSync(spare)
  return ready
}

const STILL_IN_USE: unknown[] = ['ENOTEMPTY', 'EEXIST', 'EBUSY']

/** Removes the directories above a path that have become empty. */
export function pruneAbove(root: string, path: string) {
  for (const directory of ancestorsOf(path)) {
    const stats = lookAt(root, directory)
    if (!stats) continue
    if (!stats.isDirectory()) return
    try {
      rmdirSync(join(root, directory))
    } catch (error) {
      if (isDenied(error) || STILL_IN_USE.includes(systemCode(error))) return
      throw error
    }
  }
}
