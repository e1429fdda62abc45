import { constants, mkdirSync, renameSync, statSync } from 'node:fs'
import { copyFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pace, queues } from '@anabranch/concurrency'
import { formatBytes, type Notice, type RunId } from '@anabranch/core'
import { hashBytes } from '@anabranch/trees'
import { type Context, runFolder } from '../api/context.ts'
import { tryLink } from '../disk/copy.ts'
import { directoryMaker, ifVisible, isAbsent, isDenied, namesIn, statOf } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import { freeSpace } from '../disk/space.ts'
import { stampOf } from '../snapshot/stat-cache.ts'
import { addShared, claimShared, claimsOf, newestShared, seriesOf, sharedRoot } from './shared.ts'

/** Git names these files by their content, and never changes one. */
export const OBJECT_FILE = /^([0-9a-f]{2}\/[0-9a-f]{38,62}|pack\/[\w-]+\.(pack|idx|promisor))$/

const visibleIn = (directory: string) => ifVisible(() => namesIn(directory)) ?? []

/** Loose objects come first, since a `git gc` that runs meanwhile moves them into packs. */
const directoriesIn = (folder: string) => [...visibleIn(folder).filter((name) => name.length === 2), 'pack']

/** The folder of each file, by its path there. */
async function listObjects(folders: readonly string[]) {
  const found = new Map<string, string>()
  for (const folder of folders) {
    for (const directory of directoriesIn(folder)) {
      await pace()
      for (const name of visibleIn(`${folder}/${directory}`)) found.set(`${directory}/${name}`, folder)
    }
  }
  return found
}

/** Differs once an object has come or gone. Null just after one has. */
function stampOfObjects(folders: readonly string[]): string | null {
  const now = Date.now()
  const stamps = folders.flatMap((folder) =>
    directoriesIn(folder).map((name) => {
      const stats = ifVisible(() => statSync(`${folder}/${name}`))
      return stats ? stampOf(stats, now) : ''
    }),
  )
  return stamps.includes(null) ? null : hashBytes(stamps.join())
}

/** Adds the objects that neither `kept` nor `beneath` has, as hard links where possible: to the user's, or to the copies in `earlier`. */
async function addObjects(
  context: Context,
  folders: readonly string[],
  { kept, beneath = kept, earlier = kept }: { kept: string; beneath?: string; earlier?: string },
  signal: AbortSignal,
): Promise<Notice[]> {
  const held = await listObjects([kept, beneath])
  const unlinked: { from: string; to: string; size: number }[] = []
  mkdirSync(kept, { recursive: true })
  const makeDirectory = directoryMaker(kept)
  for (const [path, folder] of await listObjects(folders)) {
    if (held.has(path) || !OBJECT_FILE.test(path)) continue
    await pace()
    signal.throwIfAborted()
    const [from, to] = [join(folder, path), join(kept, path)]
    makeDirectory(dirname(path))
    if (tryLink(from, to)) continue
    const size = statOf(from)?.size ?? 0
    // The user may have mended an object that was cut short.
    if (statOf(join(earlier, path))?.size !== size || !tryLink(join(earlier, path), to))
      unlinked.push({ from, to, size })
  }

  const size = unlinked.reduce((sum, file) => sum + file.size, 0)
  if (size > Math.min(context.limits.bytes, freeSpace(kept).bytes / 2)) {
    const message = `There was no room to copy git's objects (${formatBytes(size)}). If you rewrite and prune commits that this run began with, git stops working in its branches until you update them.`
    return [{ code: 'git-objects-borrowed', message }]
  }
  for (const { from, to } of unlinked) {
    signal.throwIfAborted()
    const draft = join(context.scratch, randomName())
    await copyFile(from, draft, constants.COPYFILE_FICLONE).then(
      () => renameSync(draft, to),
      (error) => {
        if (!isAbsent(error) && !isDenied(error)) throw error
      },
    )
  }
  return []
}

const oneAtATime = queues()

/**
 * Keeps a repository's objects for as long as a run exists, since the user may prune what its branches build on.
 * Runs that begin with the same objects share a layer. What an update adds is the run's own.
 */
export function keepObjects(context: Context, run: RunId, folders: readonly string[], signal: AbortSignal) {
  const series = seriesOf('objects', folders[0] ?? '')
  const objectsOf = (layer: string) => join(sharedRoot(context, layer), 'objects')
  return oneAtATime(series, async (): Promise<{ folders: string[]; notices: Notice[] }> => {
    const first = claimsOf(context, run).find((name) => name.startsWith(series))
    if (first) {
      const places = { beneath: objectsOf(first), kept: join(runFolder(context, run), series, 'objects') }
      return { folders: Object.values(places), notices: await addObjects(context, folders, places, signal) }
    }
    const about = { stamp: stampOfObjects(folders) }
    const newest = newestShared<typeof about>(context, series)
    if (about.stamp && newest?.about.stamp === about.stamp && claimShared(context, run, newest.name))
      return { folders: [objectsOf(newest.name)], notices: [] }
    let notices: Notice[] = []
    const name = await addShared(context, run, { series, about }, async (root) => {
      const places = { kept: join(root, 'objects'), earlier: newest ? objectsOf(newest.name) : undefined }
      notices = await addObjects(context, folders, places, signal)
      // One that lacks objects cannot stand in for the next run's.
      if (notices.length > 0) about.stamp = null
    })
    return { folders: [objectsOf(name)], notices }
  })
}
