import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  type Stats,
  unlinkSync,
  writeFileSync,
} from 'node:fs'
import { open, rename, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { systemCode } from '@anabranch/core'
import { ancestorsOf, parentOf } from '@anabranch/trees'

export const isAbsent = (error: unknown) =>
  ['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ESRCH'].includes(systemCode(error) ?? '')

export const isDenied = (error: unknown) => ['EACCES', 'EPERM'].includes(systemCode(error) ?? '')

/** The result of a look at the disk, or null where nothing is there. */
export function ifPresent<T>(look: () => T): T | null {
  try {
    return look()
  } catch (error) {
    if (isAbsent(error)) return null
    throw error
  }
}

/** As `ifPresent`, for a path that this user may not be allowed to see. */
export function ifVisible<T>(look: () => T): T | null {
  try {
    return ifPresent(look)
  } catch (error) {
    if (isDenied(error)) return null
    throw error
  }
}

export const statOf = (path: string | Buffer): Stats | null =>
  ifPresent(() => lstatSync(path, { throwIfNoEntry: false })) ?? null

/** Whether anything but a directory is there. */
export const isFileAt = (path: string) => statOf(path)?.isDirectory() === false

/** Of a file or a symlink, as a tree has it. */
export const fileTypeOf = (stats: Stats) =>
  stats.isSymbolicLink() ? 'symlink' : stats.mode & 0o100 ? 'executable' : 'file'

export const namesIn = (directory: string) => ifPresent(() => readdirSync(directory)) ?? []

export const textAt = (path: string) => ifVisible(() => readFileSync(path, 'utf8'))

export const realPathOf = (path: string) => ifVisible(() => realpathSync.native(path))

/** Null also for a file that a power cut has torn. */
export function jsonAt<T>(path: string): T | null {
  try {
    return JSON.parse(textAt(path) ?? 'null') as T | null
  } catch (error) {
    if (error instanceof SyntaxError) return null
    throw error
  }
}

/** Whole or not at all if this process is killed, but with no wait for the disk. */
export function writeJson(path: string, value: unknown) {
  writeFileSync(`${path}.new`, JSON.stringify(value))
  renameSync(`${path}.new`, path)
}

/** A command may leave a directory in which even its owner can change nothing. */
export function unlock(path: string | Buffer, stats = statOf(path)) {
  if (stats?.isDirectory() && (stats.mode & 0o700) !== 0o700) chmodSync(path, stats.mode | 0o700)
}

export async function syncToDisk(path: string) {
  const handle = await open(path, 'r')
  await handle.sync().finally(() => handle.close())
}

/** After a crash the file is either as it was or whole. */
export async function writeDurably(path: string, content: string | Uint8Array) {
  await writeFile(`${path}.new`, content, { flush: true })
  await rename(`${path}.new`, path)
  await syncToDisk(dirname(path))
}

/** Removes whatever is at a path, read-only directories and names that are not UTF-8 included. */
export async function removeAll(path: string | Buffer): Promise<void> {
  const stats = statOf(path)
  if (!stats) return
  if (!stats.isDirectory()) return void ifPresent(() => unlinkSync(path))
  unlock(path, stats)
  const prefix = Buffer.concat([Buffer.from(path), Buffer.from('/')])
  for (const name of ifPresent(() => readdirSync(path, 'buffer')) ?? []) {
    await pace()
    await removeAll(Buffer.concat([prefix, name]))
  }
  ifPresent(() => rmdirSync(path))
}

/** As `removeAll`, for a folder in which a daemon may still be writing. The next start removes what is left. */
export const removeLeftovers = (folder: string) =>
  removeAll(folder).catch((error) => {
    if (systemCode(error) !== 'ENOTEMPTY') throw error
  })

export async function removeFrom(directory: string, chosen: (name: string) => boolean) {
  for (const name of namesIn(directory).filter(chosen)) await removeAll(join(directory, name))
}

/** Returns a function that makes a directory under `root`, replacing any file or symlink in its way. */
export function directoryMaker(root: string): (directory: string) => void {
  const made = new Set([''])
  return function make(directory) {
    if (made.has(directory)) return
    make(parentOf(directory))
    const path = join(root, directory)
    const stats = statOf(path)
    if (stats && !stats.isDirectory()) unlinkSync(path)
    if (stats?.isDirectory()) unlock(path, stats)
    else mkdirSync(path)
    made.add(directory)
  }
}

/** Unlocks the directories above a path under `root`. False if one of them is no real directory. */
export function openParents(root: string, path: string): boolean {
  return ancestorsOf(path)
    .reverse()
    .every((directory) => {
      const stats = statOf(join(root, directory))
      unlock(join(root, directory), stats)
      return stats?.isDirectory()
    })
}

/** False if the directory holds something, and so stays. */
export function removeIfEmpty(directory: string): boolean {
  try {
    ifPresent(() => rmdirSync(directory))
    return true
  } catch (error) {
    if (systemCode(error) === 'ENOTEMPTY' || systemCode(error) === 'EEXIST') return false
    throw error
  }
}

export function removeEmptyParents(root: string, path: string) {
  for (const directory of ancestorsOf(path)) if (!removeIfEmpty(join(root, directory))) return
}

/** Writes a file under `root` durably, in the place of whatever was there and never through it. */
export async function replaceFile(root: string, path: string, bytes: Uint8Array, executable: boolean) {
  mkdirSync(root, { recursive: true })
  directoryMaker(root)(parentOf(path))
  await removeAll(join(root, path))
  await writeFile(join(root, path), bytes, { mode: executable ? 0o777 : 0o666 })
  await syncToDisk(join(root, path))
}
