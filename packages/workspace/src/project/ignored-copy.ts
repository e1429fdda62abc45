import { constants, copyFileSync, rmSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { counted, formatBytes, type Notice, type RunId } from '@anabranch/core'
import type { Context } from '../api/context.ts'
import { bytesOnDisk, isOwn } from '../disk/copy.ts'
import { copyEntries, type DiskEntries, type DiskEntry, listEntries } from '../disk/copy-entries.ts'
import { jsonAt, statOf, writeJson } from '../disk/entries.ts'
import { freeSpace } from '../disk/space.ts'
import { compareWithShared, findBulk, stampOfEntry, withAncestors } from './ignored-bulk.ts'
import { addShared, claimShared, newestShared, seriesOf, sharedRoot } from './shared.ts'
import type { UntrackedSource } from './untracked.ts'

/** A copy is a folder with the files, and with the stamps that the project's own had when they were copied. */
export const filesOfCopy = (copy: string) => join(copy, 'files')
const stampsOfCopy = (copy: string) => join(copy, 'stamps.json')

const beneathCopy = (copy: string) => join(copy, 'beneath.json')

/** The shared layer that a copy lies on, as a path in the workspace's folder, and what of it must not show. */
interface Beneath {
  readonly root: string
  readonly removed: readonly string[]
}

/** From the bottom up, or none if the copy has yet to be made. Nothing beneath shows at a layer's `opaque` paths. */
export function layersOfCopy({ root }: Pick<Context, 'root'>, copy: string) {
  if (!statOf(copy)) return []
  const beneath = jsonAt<Beneath>(beneathCopy(copy))
  const own = { root: filesOfCopy(copy), opaque: beneath?.removed ?? [] }
  return beneath ? [{ root: join(root, beneath.root), opaque: [] }, own] : [own]
}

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
function filesToLink({ limits }: Context, files: File[], copy: string): File[] {
  let [allowed, free] = [limits.bytes, freeSpace(copy).bytes / 2]
  const { dev } = statSync(copy)
  const beyond = files
    .toSorted(([, a], [, b]) => bytesOnDisk(a.stats) - bytesOnDisk(b.stats))
    .filter(([, { stats, linkTo }]) => {
      allowed -= bytesOnDisk(stats)
      if (!linkTo) free -= bytesOnDisk(stats)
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
  { run, copy, earlier }: { run: RunId; copy: string; earlier: string | null },
  signal?: AbortSignal,
): Promise<Notice[]> {
  const now = Date.now()
  const { entries, notices } = await listEntries(root, paths, { skip: context.home, signal })
  const series = seriesOf('ignored', root)
  const shared = newestShared<[string, string][]>(context, series)
  const inShared = new Map(shared?.about)
  const inEarlier = new Map(earlier ? jsonAt<[string, string][]>(stampsOfCopy(earlier)) : null)
  const stamps = new Map<string, string>()
  for (const [path, entry] of entries) {
    const pause = pace()
    if (pause) await pause
    const stamp = stampOfEntry(entry.stats, now)
    stamps.set(path, stamp)
    if (stamp === '' || !entry.stats.isFile()) continue
    const equal =
      inShared.get(path) === stamp
        ? shared?.root
        : earlier && inEarlier.get(path) === stamp && filesOfCopy(earlier)
    if (equal) entries.set(path, { ...entry, linkTo: `${equal}/${path}` })
  }
  const files = [...entries].filter(([, { stats }]) => stats.isFile())
  const linked = filesToLink(context, files, copy)
  for (const [path, entry] of linked) {
    entries.set(path, { ...entry, linkTo: entry.place })
    stamps.set(path, '')
  }
  if (linked.length > 0) notices.push(linkedNotice(linked))

  const stampsOf = (some: DiskEntries) => [...some.keys()].map((path) => [path, stamps.get(path)])
  const copyTo = async (some: DiskEntries, target: string) =>
    void notices.push(...(await copyEntries(some, target, signal)))
  const stackOn = (name: string, removed: string[]) =>
    writeJson(beneathCopy(copy), {
      root: relative(context.root, sharedRoot(context, name)),
      removed,
    } satisfies Beneath)
  const bulk = await findBulk(entries, paths)
  const removed = shared && (await compareWithShared(inShared, stamps, bulk))
  let ownPaths = [...stamps.keys()]
  if (shared && removed && claimShared(context, run, shared.name)) {
    stackOn(shared.name, removed)
    ownPaths = [
      ...removed,
      ...ownPaths.filter((path) => !stamps.get(path) || stamps.get(path) !== inShared.get(path)),
    ]
  } else if (bulk.size > 0) {
    const large = withAncestors(entries, bulk)
    stackOn(await addShared(context, run, { series, about: stampsOf(large) }, (to) => copyTo(large, to)), [])
    ownPaths = ownPaths.filter((path) => !large.has(path))
  }
  const own = withAncestors(entries, ownPaths)
  await copyTo(own, filesOfCopy(copy))
  writeJson(stampsOfCopy(copy), stampsOf(own))
  return notices
}
