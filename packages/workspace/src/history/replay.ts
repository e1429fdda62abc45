import type { Hash, ObjectStore } from '@anabranch/core'
import type { FileChange } from '@anabranch/trees'
import { authoredBy, commitTree, missingIdentity, writeGitTree } from '../apply/git-commit.ts'
import { nearAnyOf, treeOf } from '../apply/git-listing.ts'
import {
  commitsBeyond,
  diffCommits,
  type GitCommit,
  isFile,
  readLog,
  storeChange,
  withoutKeys,
} from '../apply/git-log.ts'
import { type Git, isAncestor } from '../apply/git-target.ts'

/** A three-way merge that settles every conflict, and says in which files it had to. */
export type MergeFiles = (sides: {
  base: Hash
  folder: Hash
  branch: Hash
}) => Promise<{ changes: FileChange[]; settled: string[] }>

export interface Replayer {
  readonly git: Git
  /** Stage them. */
  readonly objects: ObjectStore
  readonly merge: MergeFiles
}

/** The tree of `onto` with the change between two commits or trees. */
export async function pick({ git, objects, merge }: Replayer, from: string | null, to: string, onto: string) {
  const tip = { ...git, prefix: '', head: onto }
  const [own, moved] = [await diffCommits(tip, from, to), await diffCommits(tip, from, onto)]
  const isNear = nearAnyOf([...own.before, ...own.after])
  const [wasThere, isThere] = [moved.before, moved.after].map((side) => new Set(side.map(({ path }) => path)))
  // A file that is gone may have been renamed to any of the new ones.
  const isAnyGone = own.before.some(({ path }) => wasThere?.has(path) && !isThere?.has(path))
  const theirs = [
    ...own.before.filter(({ path }) => !wasThere?.has(path)),
    ...moved.after.filter((file) => isNear(file) || (isAnyGone && !wasThere?.has(file.path))),
  ]
  const { before: base, after: branch } = await storeChange(objects, git, own)
  const { changes, settled } = await merge({
    base,
    branch,
    folder: await treeOf(objects, git, theirs.filter(isFile)),
  })
  const submodules = [
    ...own.before.filter((file) => !isFile(file)).map((file) => ({ ...file, mode: '0' })),
    ...own.after.filter((file) => !isFile(file)),
  ]
  return { tree: await writeGitTree(objects, tip, changes, submodules), settled }
}

export interface Replayed {
  readonly tip: string
  /** Commits whose conflicts were settled, in these files. */
  readonly settled: readonly { commit: GitCommit; paths: string[]; isEmpty: boolean }[]
}

/** Rebases the commits from `base` to `tip`. Those that `onto` has, rebased or squashed, are dropped. */
export async function replay(
  replayer: Replayer,
  base: string | null,
  tip: string,
  onto: string,
): Promise<Replayed> {
  const { git } = replayer
  if (onto === base || ((await isAncestor(git, onto, tip)) && (!base || (await isAncestor(git, base, onto)))))
    return { tip, settled: [] }
  const theirs = await readLog(git, ['--ignore-missing'], [onto, `^${tip}`])
  const commits = withoutKeys(await commitsBeyond(git, tip, [base, onto]), theirs)
  const identity = await missingIdentity(git)
  const start = { tip: onto, tree: await git.text(['rev-parse', `${onto}^{tree}`]), settled: [] }
  let now: Replayed & { tree: string } = start
  for (const commit of commits) {
    const { tree, settled: paths } = await pick(replayer, commit.parent, commit.id, now.tip)
    const isEmpty = tree === now.tree
    const wasSquashed = tree === start.tree && now.settled.length > 0 && !isEmpty
    if (paths.length > 0) now = { ...now, settled: [...now.settled, { commit, paths, isEmpty }] }
    if (wasSquashed) now = start
    else if (!isEmpty || (await isEmptyCommit(git, commit))) {
      const variables = { ...identity, ...authoredBy(commit.author) }
      const id = await commitTree(git)(tree, now.tip, commit.message, variables)
      now = { ...now, tip: id, tree }
    }
  }
  return now
}

const isEmptyCommit = async (git: Git, { id, parent }: GitCommit) =>
  parent !== null && (await git.ask(['diff-tree', '--quiet', parent, id])) !== null
