import { createHash } from 'node:crypto'
import { readdirSync, readlinkSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { ancestorsOf, below, type FileEntry } from '@anabranch/trees'
import { streamFile } from './bulk.ts'
import { fileTypeOf, isAbsent, isDenied, statOf } from './entries.ts'

// How a path in the user's folder is looked at: never through a symlink, and never from a cache.

/** The topmost parent that is no real directory, with what is there. Null if all of them are. */
export function brokenParent(root: string, path: string): { path: string; stats: Stats | null } | null {
  for (const directory of ancestorsOf(path).reverse()) {
    const stats = statOf(join(root, directory))
    if (!stats?.isDirectory()) return { path: directory, stats }
  }
  return null
}

export const lookAt = (root: string, path: string) =>
  brokenParent(root, path) ? null : statOf(join(root, path))

export const isUntouched = (then: Stats, now: Stats | null) =>
  now?.ino === then.ino && now.size === then.size && now.ctimeMs === then.ctimeMs

/** The file's status if it is exactly this version, else null. */
export async function statIfMatches(root: string, path: string, entry: FileEntry): Promise<Stats | null> {
  const stats = lookAt(root, path)
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return null
  if (fileTypeOf(stats) !== entry.type || stats.size !== entry.size) return null
  const file = join(root, path)
  try {
    const hash = createHash('sha256')
    if (entry.type === 'symlink') hash.update(readlinkSync(file, 'buffer'))
    else for await (const piece of streamFile(file)) hash.update(piece)
    return hash.digest('hex') === entry.hash ? stats : null
  } catch (error) {
    if (isAbsent(error) || isDenied(error)) return null
    throw error
  }
}

/** A directory and all that is in it, parents first. */
export function* entriesFrom(root: string, top: string): Generator<{ path: string; isDirectory: boolean }> {
  yield { path: top, isDirectory: true }
  for (const entry of readdirSync(join(root, top), { withFileTypes: true })) {
    const path = below(top, entry.name)
    if (entry.isDirectory()) yield* entriesFrom(root, path)
    else yield { path, isDirectory: false }
  }
}
