import { constants, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { copyFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pace, queues } from '@anabranch/concurrency'
import { formatBytes, type Notice, type RunId } from '@anabranch/core'
import { hashBytes } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import { tryLink } from '../disk/copy.ts'
import { directoryMaker, ifVisible, isAbsent, isDenied, namesIn, statOf, textAt } from '../disk/entries.ts'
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

const objectsOf = (context: Context, layer: string) => join(sharedRoot(context, layer), 'objects')

/** Hard links where possible: to the user's files, or else to the copies in `earlier`. */
async function addObjects(
  context: Context,
  files: [path: string, folder: string][],
  { kept, earlier }: { kept: string; earlier: string },
  signal: AbortSignal,
): Promise<Notice[]> {
  const unlinked: { from: string; to: string; size: number }[] = []
  const makeDirectory = directoryMaker(kept)
  for (const [path, folder] of files) {
    await pace()
    signal.throwIfAborted()
    const [from, to] = [join(folder, path), join(kept, path)]
    makeDirectory(dirname(path))
    if (!tryLink(from, to) && !tryLink(join(earlier, path), to))
      unlinked.push({ from, to, size: statOf(from)?.size ?? 0 })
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

/** Claims the newest layer and adds what it lacks. If it holds anything that the repository has dropped, a new one starts. */
async function fillLayer(
  context: Context,
  run: RunId,
  series: string,
  folders: string[],
  signal: AbortSignal,
) {
  const stampFile = (layer: string) => join(sharedRoot(context, layer), 'stamp')
  const stamp = stampOfObjects(folders)
  const newest = newestShared(context, series)?.name
  if (newest && stamp && textAt(stampFile(newest)) === stamp && claimShared(context, run, newest)) return []

  const wanted = await listObjects(folders)
  const held = await listObjects(newest ? [objectsOf(context, newest)] : [])
  const fits =
    newest && [...held.keys()].every((path) => wanted.has(path)) && claimShared(context, run, newest)
  const layer = fits
    ? newest
    : await addShared(context, run, { series, about: {} }, async (root) => mkdirSync(join(root, 'objects')))
  const missing = [...wanted].filter(([path]) => !(fits && held.has(path)) && OBJECT_FILE.test(path))
  const places = { kept: objectsOf(context, layer), earlier: objectsOf(context, newest ?? layer) }
  const notices = await addObjects(context, missing, places, signal)
  if (stamp && notices.length === 0) writeFileSync(stampFile(layer), stamp)
  return notices
}

const oneAtATime = queues()

/**
 * Keeps a repository's objects for as long as a run exists, since the user may prune what its branches build on.
 * Runs share them in a layer, and what was pruned goes with the last run that had it.
 */
export async function keepObjects(context: Context, run: RunId, folders: string[], signal: AbortSignal) {
  const series = seriesOf('objects', folders[0] ?? '')
  const notices = await oneAtATime(series, () => fillLayer(context, run, series, folders, signal))
  // After an update, a branch's own refs may still need what the run had before.
  const layers = claimsOf(context, run).filter((name) => name.startsWith(series))
  return { folders: layers.map((name) => objectsOf(context, name)), notices }
}
