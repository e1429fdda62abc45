import { spawn } from 'node:child_process'
import {
  chownSync,
  constants,
  copyFileSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  utimesSync,
} from 'node:fs'
import { copyFile } from 'node:fs/promises'
import { pace } from '@anabranch/concurrency'
import { type Notice, systemCode } from '@anabranch/core'
import { isAbsent, isDenied, removeAll, statOf } from './entries.ts'

export interface CopyOptions {
  /** Leaves out a source path. */
  skip?(source: string): boolean
  onUnreadable(source: string): void
  signal?: AbortSignal
}

const LARGE_BYTES = 1_000_000

export const bytesOnDisk = ({ size, blocks }: Stats) => Math.min(size, blocks * 512)

/** Node's copy would fill the holes. */
const isSparse = (stats: Stats) => stats.size - bytesOnDisk(stats) > 16_384

/** The same for all names of a file that has several. */
export const linkKeyOf = (stats: Stats) =>
  stats.isFile() && stats.nlink > 1 ? `${stats.dev} ${stats.ino}` : null

/** Copies a file, symlink or directory with its modes and times, as a clone where the file system has them. */
export async function copyAll(source: string, target: string, options: CopyOptions): Promise<void> {
  if (options.skip?.(source)) return
  await pace()
  options.signal?.throwIfAborted()
  try {
    const stats = statOf(source)
    if (stats?.isDirectory()) {
      const names = readdirSync(source)
      mkdirSync(target, { recursive: true, mode: stats.mode | 0o700 })
      for (const name of names) await copyAll(`${source}/${name}`, `${target}/${name}`, options)
    } else if (stats?.isSymbolicLink()) symlinkSync(readlinkSync(source, 'buffer'), target)
    else if (stats?.isFile()) {
      if (isSparse(stats) && (await tryClone(source, target, options.signal))) {
        if (!isOwn(stats)) chownSync(target, process.getuid?.() ?? -1, process.getgid?.() ?? -1)
      } else if (stats.size > LARGE_BYTES) await copyFile(source, target, constants.COPYFILE_FICLONE)
      else copyFileSync(source, target, constants.COPYFILE_FICLONE)
      utimesSync(target, stats.atimeMs / 1000, stats.mtimeMs / 1000)
    }
  } catch (error) {
    // The source is live: its owner may remove a file while it is being copied.
    if (isDenied(error)) options.onUnreadable(source)
    else if (!isAbsent(error)) throw error
  }
}

// Node cannot clone on APFS, and the system's own program also keeps the work off this thread.
const CLONE = process.platform === 'darwin' ? ['-c'] : ['--reflink=auto', '--preserve=links']

/** Clones a file or directory where the file system can, and else copies it. After a false, nothing is at `target`. */
export async function tryClone(source: string, target: string, signal?: AbortSignal): Promise<boolean> {
  const copy = spawn('/bin/cp', [...CLONE, '-RPp', source, target], { stdio: 'ignore', signal })
  // An error, such as a missing program or an abort, is followed by 'close' too.
  const status = await new Promise((resolve) => copy.on('error', () => {}).on('close', resolve))
  if (status !== 0) await removeAll(target)
  return status === 0
}

/** A sandbox maps only this user and group, and cannot copy up a file of any other. */
export const isOwn = ({ uid, gid }: Stats) => uid === process.getuid?.() && gid === process.getgid?.()

/** Shares a file by a hard link, which is safe only where neither name is ever written. */
export function tryLink(source: string, target: string): boolean {
  try {
    linkSync(source, target)
    return true
  } catch (error) {
    if (['EXDEV', 'EPERM', 'EMLINK', 'ENOTSUP', 'ENOENT'].includes(systemCode(error) ?? '')) return false
    throw error
  }
}

export const unreadableNotice = (path: string): Notice => ({
  code: 'unreadable-file',
  message: `${path} could not be read, so it was left out. Check its permissions.`,
  path,
})

export function linkOrCopy(source: string, target: string) {
  if (!tryLink(source, target)) copyFileSync(source, target)
}
