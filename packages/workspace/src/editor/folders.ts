import { mkdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { AnabranchError, type Files, type Hash, type Notice } from '@anabranch/core'
import { ancestorsOf, changedFiles, entryAt } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { Tasks } from '../api/tasks.ts'
import type { Scope } from '../api/types.ts'
import { repoint } from '../directory/repoint.ts'
import { listFiles, placeFiles, updateDirectory } from '../disk/checkout.ts'
import { removeAll, statOf } from '../disk/entries.ts'
import { isWithin, randomName } from '../disk/paths.ts'
import { projectPaths, type Runner } from '../layers/runner.ts'
import { loadOrigin } from '../project/origin.ts'
import { withStatCache } from '../project/snapshots.ts'
import { scanFolder } from '../snapshot/scan.ts'
import { loadStatCache, saveStatCache } from '../snapshot/stat-cache.ts'
import { copyBesideTree, findGitObjects } from './fill.ts'
import { withoutStrayFiles } from './stray-files.ts'

/** Real folders for a person's editor. They are the person's from then on, so nothing here removes one. */
export interface EditorFolders {
  /** Makes a new folder with copies of a step's files, ignored ones included. */
  make(scope: Scope, files: Files): Promise<{ folder: string; notices: Notice[] }>
  /**
   * Its tracked files as they are now, without new scratch files. `known` is what it held when it was last read
   * or written. The `.gitignore` files of `whole`, an earlier state, still hold where they were deleted.
   */
  read(
    scope: Scope,
    folder: string,
    known: Hash,
    whole?: Hash,
  ): Promise<{ tree: Hash; notices: Notice[]; scratch: string[] }>
  /** Turns a folder that holds `known` into one that holds `tree`. False, with nothing written, if it holds something else. */
  show(scope: Scope, folder: string, known: Hash, tree: Hash, whole?: Hash): Promise<boolean>
}

const inward = (scope: Scope, folder: string) => ({ from: projectPaths(scope), to: folder })

export function editorFolders(context: Context, runner: Runner, tasks: Tasks): EditorFolders {
  const { objects, limits } = context

  async function make(scope: Scope, files: Files, signal: AbortSignal) {
    const origin = loadOrigin(context, scope.run)
    const project = projectPaths(scope)
    const holder = join(context.home, 'open', randomName())
    // A project below its repository's root needs as many directories above it, or git would lose its way.
    const folder = join(
      holder,
      origin.rules.prefix.replace(/\/$/, '') || basename(project[0]).replace(/[^\w.-]/g, '_'),
    )
    try {
      mkdirSync(holder, { recursive: true, mode: 0o700 })
      mkdirSync(folder, { recursive: true })
      await placeFiles(objects, folder, await listFiles(objects, files.tree), inward(scope, folder))
      const { paths, notices } = await copyBesideTree(await runner.untrackedOf(scope, files), folder, signal)
      await repoint(folder, paths, { from: project, to: folder })
      findGitObjects(folder, origin)
      return { folder, notices }
    } catch (error) {
      await removeAll(holder)
      throw error
    }
  }

  const scan = (scope: Scope, root: string, tracked: Hash, whole: Hash, signal: AbortSignal) =>
    withStatCache(context, root, async (cacheFile) => {
      const cache = await loadStatCache(cacheFile)
      const { rules } = loadOrigin(context, scope.run)
      const swap = { from: [root], to: projectPaths(scope)[0] }
      const found = await scanFolder({ objects, limits, root, tracked, rules, cache, swap, signal })
      if (found.cache !== cache) await saveStatCache(cacheFile, found.cache)
      const kept = await withoutStrayFiles(objects, { root, rules }, whole, found.tree)
      return { ...found, ...kept, notices: [...found.notices, ...kept.notices] }
    })

  async function show(
    scope: Scope,
    folder: string,
    known: Hash,
    tree: Hash,
    whole: Hash,
    signal: AbortSignal,
  ) {
    const changes = await changedFiles(objects, known, tree)
    const found = await scan(scope, folder, known, whole, signal)
    if (found.tree !== known) return false
    // No step holds the content of what was left out.
    const unread = found.notices.flatMap(({ path }) => path ?? [])
    const isUntrackedFile = (path: string) =>
      !entryAt(objects, known, path) && statOf(join(folder, path))?.isDirectory() === false
    const untrackedAt = (path: string) =>
      found.untracked.find((untracked) => isWithin(path, untracked)) ??
      [...ancestorsOf(path).reverse(), path].find(isUntrackedFile)
    for (const { path, after } of changes) {
      const obstacle =
        unread.find((other) => isWithin(path, other) || isWithin(other, path)) ??
        (after ? untrackedAt(path) : undefined)
      if (obstacle === undefined) continue
      throw new AnabranchError(
        'file-in-the-way',
        `The branch's change to ${path} would destroy ${join(folder, obstacle)}, which no step holds.`,
        {
          hint: 'Move it away, and open the branch again.',
          kind: 'conflict',
        },
      )
    }
    await updateDirectory(objects, folder, known, tree, inward(scope, folder))
    return true
  }

  return {
    make: (scope, files) => tasks.start(scope.run, undefined, (signal) => make(scope, files, signal)),
    read: (scope, folder, known, whole = known) =>
      tasks.start(null, undefined, (signal) => scan(scope, folder, known, whole, signal)),
    show: (scope, folder, known, tree, whole = known) =>
      tasks.start(null, undefined, (signal) => show(scope, folder, known, tree, whole, signal)),
  }
}
