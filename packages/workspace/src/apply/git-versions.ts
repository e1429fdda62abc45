import type { Hash, ObjectStore } from '@anabranch/core'
import { ancestorsOf, changedFiles, entryAt, type FileChange, fileAt } from '@anabranch/trees'
import { listSide } from '../disk/checkout.ts'
import { cleaned } from './git-filters.ts'
import { type GitFile, nearAnyOf, parseListing, SUBMODULE, treeOf } from './git-listing.ts'
import { movedInHistory } from './git-renames.ts'
import type { GitTarget } from './git-target.ts'
import { isGitPath, type Obstacle } from './plan.ts'

/** Three trees that hold only the files that a change has to do with, each as git would store it. */
interface GitVersions {
  readonly base: Hash
  readonly work: Hash
  readonly head: Hash
  readonly obstacles: readonly Obstacle[]
}

/** HEAD's files on, above or below a changed path, and those that a changed file was renamed to. */
async function affectedFiles(
  objects: ObjectStore,
  git: GitTarget,
  base: Hash,
  changes: FileChange[],
  all: GitFile[],
) {
  const isNear = nearAnyOf(changes)
  const present = new Set(all.map(({ path }) => path))
  const missing = changes.flatMap(({ path, before }) => (before && !present.has(path) ? [path] : []))
  const moved = await movedInHistory(git, missing, present)
  return all.filter((file) => isNear(file) || (moved.has(file.path) && !entryAt(objects, base, file.path)))
}

/**
 * What is needed to merge the change from `base` to `work` onto HEAD, and changes to the paths in `also`.
 * Stage `objects`, since none of it is kept.
 */
export async function readGitVersions(
  objects: ObjectStore,
  git: GitTarget,
  base: Hash,
  work: Hash,
  { willCommit = true, also = [] as readonly string[] } = {},
): Promise<GitVersions> {
  const listing = git.head ? await git.text(['ls-tree', '-r', '-z', '--full-tree', git.head]) : ''
  const inHead = parseListing(listing, git.prefix, 2)
  const submodules = new Set(inHead.filter(({ mode }) => mode === SUBMODULE).map(({ path }) => path))
  const obstacles: Obstacle[] = []
  const changes: FileChange[] = []
  const submoduleOf = (path: string) => [path, ...ancestorsOf(path)].find((each) => submodules.has(each))
  const changed = await changedFiles(objects, base, work)
  const named = new Set(changed.map(({ path }) => path))
  for (const path of new Set(also)) {
    const file = fileAt(objects, base, path)
    if (!named.has(path) && !file?.leftOut && !isGitPath(path) && submoduleOf(path) === undefined)
      changes.push({ path, before: file, after: file })
  }
  for (const change of changed) {
    const { path } = change
    const by = submoduleOf(path)
    if (isGitPath(path)) obstacles.push({ path, kind: 'protected' })
    else if (by !== undefined) obstacles.push({ path, kind: 'submodule', by })
    else if (change.after?.leftOut) obstacles.push({ path, kind: 'left-out' })
    else if (change.before?.leftOut) obstacles.push({ path, kind: 'unrecorded' })
    else changes.push(change)
  }
  const removed = changes.filter(({ after }) => !after).map(({ path }) => path)
  const files = inHead.filter(({ mode }) => mode !== SUBMODULE)
  return {
    base: await cleaned(objects, git, { files: listSide(changes, 'before') }),
    work: await cleaned(objects, git, { files: listSide(changes, 'after'), removed, keep: willCommit }),
    head: await treeOf(objects, git, await affectedFiles(objects, git, base, changes, files)),
    obstacles,
  }
}
