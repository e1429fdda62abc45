import { constants, mkdirSync, renameSync } from 'node:fs'
import { copyFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { formatBytes, type Notice, type RunId } from '@anabranch/core'
import { hashBytes } from '@anabranch/trees'
import { type Context, runFolder } from '../api/context.ts'
import { tryLink } from '../disk/copy.ts'
import { directoryMaker, ifVisible, isAbsent, isDenied, namesIn, statOf } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import { freeSpace } from '../disk/space.ts'

/** Git names these files by their content, and never changes one. */
export const OBJECT_FILE = /^([0-9a-f]{2}\/[0-9a-f]{38,62}|pack\/[\w-]+\.(pack|idx|promisor))$/

/** Loose objects come first, since a `git gc` that runs meanwhile moves them into packs. */
function* objectFiles(folder: string) {
  const inside = (directory: string) => ifVisible(() => namesIn(join(folder, directory))) ?? []
  for (const directory of [...inside('').filter((name) => name.length === 2), 'pack'])
    yield* inside(directory)
      .map((name) => `${directory}/${name}`)
      .filter((path) => OBJECT_FILE.test(path))
}

/**
 * Keeps a repository's objects for as long as a run exists, since the user may prune what its branches build on.
 * They are hard links where possible: to the user's files, or else to another run's copies.
 */
export async function keepObjects(context: Context, run: RunId, folders: string[], signal: AbortSignal) {
  const place = join('git-objects', hashBytes(folders[0] ?? '').slice(0, 12), 'objects')
  const kept = join(runFolder(context, run), place)
  const runs = join(context.root, 'runs')
  let others: string[] | undefined
  const copiesOfOthers = () =>
    (others ??= namesIn(runs)
      .map((name) => join(runs, name, place))
      .filter((folder) => statOf(folder)))

  const unlinked: { from: string; to: string; size: number }[] = []
  mkdirSync(kept, { recursive: true })
  const makeDirectory = directoryMaker(kept)
  const present = new Set(objectFiles(kept))
  for (const folder of folders) {
    for (const path of objectFiles(folder)) {
      await pace()
      signal.throwIfAborted()
      if (present.has(path)) continue
      present.add(path)
      const [from, to] = [join(folder, path), join(kept, path)]
      makeDirectory(dirname(path))
      if (tryLink(from, to) || copiesOfOthers().some((other) => tryLink(join(other, path), to))) continue
      unlinked.push({ from, to, size: statOf(from)?.size ?? 0 })
    }
  }

  const size = unlinked.reduce((sum, file) => sum + file.size, 0)
  if (size > Math.min(context.limits.bytes, freeSpace(kept).bytes / 2)) {
    const message = `There was no room to copy git's objects (${formatBytes(size)}). If you rewrite and prune commits that this run began with, git stops working in its branches until you update them.`
    return { folders: [kept], notices: [{ code: 'git-objects-borrowed', message }] satisfies Notice[] }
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
  return { folders: [kept], notices: [] }
}
