import { constants, copyFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { counted, formatBytes, type Notice } from '@anabranch/core'
import type { Context } from '../api/context.ts'
import { isOwn } from '../disk/copy.ts'
import { copyEntries, type DiskEntry, listEntries } from '../disk/copy-entries.ts'
import { jsonAt, writeJson } from '../disk/entries.ts'
import { freeSpace } from '../disk/space.ts'
import { stampOf } from '../snapshot/stat-cache.ts'
import type { UntrackedSource } from './untracked.ts'

/** A copy is a folder with the files, and with the stamps that the project's own had when they were copied. */
export const filesOfCopy = (copy: string) => join(copy, 'files')
const stampsOfCopy = (copy: string) => join(copy, 'stamps.json')

type File = [path: string, entry: DiskEntry]

/** Whether a copy of this file in `folder` would share its blocks, and so take neither time nor space. */
function canClone({ place, stats }: DiskEntry, folder: string): boolean {
  if (process.platform === 'darwin') return stats.dev === statSync(folder).dev
  const trial = join(folder, 'trial')
  try {
    copyFileSync(place, trial, constants.COPYFILE_FICLONE_FORCE)
    return true
  } catch {
    return false
  } finally {
    rmSync(trial, { force: true })
  }
}

/** The largest files, as many as there is no room to copy and a hard link can stand in for. */
function beyondRoom({ limits }: Context, files: File[], copy: string): File[] {
  let [allowed, free] = [limits.bytes, freeSpace(copy).bytes / 2]
  const { dev } = statSync(copy)
  const beyond = files
    .toSorted(([, a], [, b]) => a.stats.size - b.stats.size)
    .filter(([, { stats, linkTo }]) => {
      allowed -= stats.size
      if (!linkTo) free -= stats.size
      return !linkTo && Math.min(allowed, free) < 0 && stats.dev === dev && isOwn(stats)
    })
  return beyond[0] && canClone(beyond[0][1], copy) ? [] : beyond
}

function linkedNotice(linked: File[]): Notice {
  const size = formatBytes(linked.reduce((sum, [, { stats }]) => sum + stats.size, 0))
  const largest = linked.slice(-3).map(([path]) => path)
  return {
    code: 'ignored-files-linked',
    message: `There was no room to copy ${counted(linked.length, 'ignored file')} (${size}; the largest: ${largest.reverse().join(', ')}). If you edit one in place, this run's steps show your edit. Copies take up to ANABRANCH_MAX_MB, and half of the free disk.`,
  }
}

/** Copies the project's ignored files to the empty folder `copy`. What is unchanged since an `earlier` copy is shared with it. */
export async function copyIgnored(
  context: Context,
  { root, paths }: UntrackedSource,
  { copy, earlier }: { copy: string; earlier: string | null },
  signal?: AbortSignal,
): Promise<Notice[]> {
  const now = Date.now()
  const { entries, notices } = await listEntries(root, paths, { skip: context.home, signal })
  const known = new Map(earlier ? jsonAt<[string, string][]>(stampsOfCopy(earlier)) : null)
  const stamps = new Map<string, string>()
  for (const [path, entry] of entries) {
    const stamp = entry.stats.isFile() && stampOf(entry.stats, now)
    if (!stamp) continue
    stamps.set(path, stamp)
    if (earlier && known.get(path) === stamp)
      entries.set(path, { ...entry, linkTo: `${filesOfCopy(earlier)}/${path}` })
  }
  const files = [...entries].filter(([, { stats }]) => stats.isFile())
  const linked = beyondRoom(context, files, copy)
  for (const [path, entry] of linked) {
    entries.set(path, { ...entry, linkTo: entry.place })
    stamps.delete(path)
  }
  if (linked.length > 0) notices.push(linkedNotice(linked))
  notices.push(...(await copyEntries(entries, filesOfCopy(copy), signal)))
  writeJson(stampsOfCopy(copy), [...stamps])
  return notices
}
