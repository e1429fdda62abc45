import type { Hash, ObjectStore } from '@anabranch/core'
import { ancestorsOf, changedFiles, entryAt, type FileChange } from '@anabranch/trees'
import type { ListedFile } from '../disk/checkout.ts'
import { cleaned } from './git-filters.ts'
import { type GitFile, parseListing, treeOf } from './git-listing.ts'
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

const SUBMODULE = '160000'

/** HEAD's files on, above or below a changed path, and those that a changed file was renamed to. */
async function concerned(
  objects: ObjectStore,
  git: GitTarget,
  base: Hash,
  changes: FileChange[],
  all: GitFile[],
) {
  const changed = new Set(changes.map(({ path }) => path))
  const above = new Set(changes.flatMap(({ path }) => ancestorsOf(path)))
  const isNear = ({ path }: GitFile) =>
    above.has(path) || [path, ...ancestorsOf(path)].some((each) => changed.has(each))
  const present = new Set(all.map(({ path }) => path))
  const missing = changes.flatMap(({ path, before }) => (before && !present.has(path) ? [path] : []))
  const moved = await movedInHistory(git, missing, present)
  return all.filter((file) => isNear(file) || (moved.has(file.path) && !entryAt(objects, base, file.path)))
}

/** What is needed to merge the change from `base` to `work` onto HEAD. Stage `objects`, since none of it is kept. */
export async function readGitVersions(
  objects: ObjectStore,
  git: GitTarget,
  base: Hash,
  work: Hash,
  { willCommit = true } = {},
): Promise<GitVersions> {
  const listing = git.head ? await git.text(['ls-tree', '-r', '-z', '--full-tree', git.head]) : ''
  const inHead = parseListing(listing, git.prefix, 2)
  const submodules = new Set(inHead.filter(({ mode }) => mode === SUBMODULE).map(({ path }) => path))
  const obstacles: Obstacle[] = []
  const changes: FileChange[] = []
  for (const change of await changedFiles(objects, base, work)) {
    const { path } = change
    const by = [path, ...ancestorsOf(path)].find((each) => submodules.has(each))
    if (isGitPath(path)) obstacles.push({ path, kind: 'protected' })
    else if (by !== undefined) obstacles.push({ path, kind: 'submodule', by })
    else if (change.after?.leftOut) obstacles.push({ path, kind: 'left-out' })
    else if (change.before?.leftOut) obstacles.push({ path, kind: 'unrecorded' })
    else changes.push(change)
  }
  const side = (name: 'before' | 'after') =>
    changes.flatMap(({ path, [name]: entry }): ListedFile[] => (entry ? [[path, entry]] : []))
  const removed = changes.filter(({ after }) => !after).map(({ path }) => path)
  const files = inHead.filter(({ mode }) => mode !== SUBMODULE)
  return {
    base: await cleaned(objects, git, { files: side('before') }),
    work: await cleaned(objects, git, { files: side('after'), removed, keep: willCommit }),
    head: await treeOf(objects, git, await concerned(objects, git, base, changes, files)),
    obstacles,
  }
}
