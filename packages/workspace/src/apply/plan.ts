import { accessSync, constants, realpathSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { systemCode } from '@anabranch/core'
import { type FileChange, parentOf } from '@anabranch/trees'
import { isDenied, statOf } from '../disk/entries.ts'
import { brokenParent, entriesFrom, statIfMatches } from '../disk/look.ts'
import { isWithin } from '../disk/paths.ts'

/** Something on disk that no tree shows, and that keeps a path from being written. */
export interface Obstacle {
  readonly path: string
  readonly kind: 'in-the-way' | 'unrecorded' | 'left-out' | 'protected' | 'read-only' | 'submodule'
  /** The path of what is in the way. */
  readonly by?: string
}

/** Permission bits by path. A tree keeps only whether a file is executable. */
export type Modes = readonly (readonly [path: string, mode: number])[]

export interface FolderPlan {
  /** The project's real path. */
  readonly root: string
  readonly changes: readonly FileChange[]
  /** Of the files that it changes or removes, as they are now. */
  readonly modes: Modes
  readonly obstacles: readonly Obstacle[]
  /** Additions that are left out of `changes`, since an ignored file there is just the same. */
  readonly present: readonly FileChange[]
}

/** macOS takes `.GIT` for `.git`, and skips some invisible characters in a name. */
export const isGitPath = (path: string) =>
  path.split('/').some((name) => name.replace(/\p{Cf}/gu, '').toLowerCase() === '.git')

function isWritable(directory: string): boolean {
  try {
    accessSync(directory, constants.W_OK | constants.X_OK)
    return true
  } catch (error) {
    if (isDenied(error) || systemCode(error) === 'EROFS') return false
    throw error
  }
}

/** Compares some changes with what is really in the folder. It writes nothing. */
export async function planWrites(
  project: string,
  home: string,
  changes: readonly FileChange[],
): Promise<FolderPlan> {
  const root = realpathSync.native(project)
  const dataFolder = realpathSync.native(home)
  const holdsDataFolder = isWithin(root, dataFolder)
  const removed = new Set(changes.filter(({ after }) => !after).map(({ path }) => path))
  const removedInAnyCase = new Map([...removed].map((path) => [path.toLowerCase(), path]))
  const modes: [string, number][] = []

  /** Where names ignore case, a file that is renamed only in case is found under its new name too. */
  function isLeaving(path: string, stats: Stats): boolean {
    const twin = removedInAnyCase.get(path.toLowerCase())
    return removed.has(path) || (twin !== undefined && statOf(join(root, twin))?.ino === stats.ino)
  }

  function occupantOf(path: string): string | undefined {
    const parent = brokenParent(root, path)
    if (parent) return parent.stats && !isLeaving(parent.path, parent.stats) ? parent.path : undefined
    const stats = statOf(join(root, path))
    if (!stats?.isDirectory()) return stats && !isLeaving(path, stats) ? path : undefined
    for (const entry of entriesFrom(root, path)) {
      if (entry.isDirectory ? isGitPath(entry.path) : !removed.has(entry.path)) return entry.path
    }
    return undefined
  }

  async function obstacleTo({ path, before, after }: FileChange): Promise<Obstacle | null> {
    if (after?.leftOut) return { path, kind: 'left-out' }
    if (before?.leftOut) return { path, kind: 'unrecorded' }
    if (isGitPath(path) || (holdsDataFolder && isWithin(dataFolder, join(root, path))))
      return { path, kind: 'protected' }
    const directory = parentOf(brokenParent(root, path)?.path ?? path)
    if (!isWritable(join(root, directory))) return { path, kind: 'read-only' }
    if (!before) {
      const by = occupantOf(path)
      return by === undefined ? null : { path, kind: 'in-the-way', by }
    }
    const stats = await statIfMatches(root, path, before)
    if (stats?.isFile()) modes.push([path, stats.mode & 0o7777])
    return stats ? null : { path, kind: 'unrecorded' }
  }

  const obstacles: Obstacle[] = []
  const present = new Set<FileChange>()
  for (const change of changes) {
    await pace()
    const obstacle = await obstacleTo(change).catch((error: unknown): Obstacle => {
      if (!isDenied(error)) throw error
      return { path: change.path, kind: 'read-only' }
    })
    const { path, after } = change
    if (obstacle?.by === path && after && (await statIfMatches(root, path, after))) present.add(change)
    else if (obstacle) obstacles.push(obstacle)
  }
  return {
    root,
    changes: changes.filter((change) => !present.has(change)),
    modes,
    obstacles,
    present: [...present],
  }
}
