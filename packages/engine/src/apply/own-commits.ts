import type { GitBranchRequest, Hash, HeldBack, Notice, ObjectStore, StepRecord } from '@anabranch/core'
import { scopeAt } from '@anabranch/graph'
import { changedFiles, editTree, entryAt, type FileEntry, sameEntry, stageObjects } from '@anabranch/trees'
import { type CommitDraft, type GitCommit, type TreeChange, withoutKeys } from '@anabranch/workspace'
import { withoutPrivate } from '../privacy/hold-back.ts'
import type { PrivateFiles } from '../privacy/private-files.ts'
import { subjectOf } from './commit-message.ts'
import { type mergeOntoHead, recentCommits, type Target, targetOfFolder } from './deliveries.ts'
import type { ApplyDeps } from './feature.ts'
import { isFolderStep } from './folder-branch.ts'
import { mergeChange, mergeSides } from './merge-sides.ts'
import { listPaths } from './preview.ts'
import { resolveWork } from './work.ts'

export type OwnCommit = GitCommit & TreeChange & { readonly paths: readonly string[] }

/** Siblings can commit under one subject in one second. */
const withoutSame = (commits: readonly OwnCommit[], others: readonly OwnCommit[]) => {
  const keyed = (commit: OwnCommit) => ({ commit, key: `${commit.key} ${commit.paths}` })
  return withoutKeys(commits.map(keyed), others.map(keyed)).map(({ commit }) => commit)
}

/** The agent's commits up to a step that the head lacks, with those of merged branches where they were merged. */
export async function ownCommits(
  { deps, objects, git }: Target,
  head: StepRecord,
  delivered: { steps: readonly StepRecord[]; log: readonly GitCommit[] },
): Promise<OwnCommit[]> {
  const read = new Map<string | null, OwnCommit[]>([[null, []]])
  async function inGitAt(step: StepRecord) {
    if (!read.has(step.layers)) {
      const scope = scopeAt(deps, step)
      const found = await deps.workspace.history.commits(scope, step, { objects, variables: git.variables })
      const commits: OwnCommit[] = []
      for (const commit of found.commits as (GitCommit & TreeChange)[]) {
        const changes = await changedFiles(objects, commit.before, commit.after)
        commits.push({ ...commit, paths: changes.map(({ path }) => path) })
      }
      read.set(step.layers, commits)
    }
    return read.get(step.layers) ?? []
  }

  const collected = new Map<string, OwnCommit[]>()
  async function upTo(step: StepRecord): Promise<OwnCommit[]> {
    const known = collected.get(step.id)
    if (known) return known
    const ordered: OwnCommit[] = []
    let rest = await inGitAt(step)
    for (const { record, parent } of deps.history.path(step.id)) {
      for (const source of record.merged.map((id) => deps.store.steps.get(id))) {
        const theirs = isFolderStep(deps, source) ? [] : await upTo(source)
        if (theirs.length === 0) continue
        const earlier = parent ? await inGitAt(parent.record) : []
        const later = withoutSame(rest, earlier)
        ordered.push(...rest.filter((commit) => !later.includes(commit)))
        ordered.push(...withoutSame(withoutSame(theirs, earlier), ordered))
        rest = later
      }
    }
    collected.set(step.id, ordered.concat(rest))
    return ordered.concat(rest)
  }

  const all = await upTo(head)
  let commits = all
  for (const step of delivered.steps.slice(-2))
    if (commits.length > 0) commits = withoutSame(commits, await upTo(step))
  const notInLog = new Set(withoutKeys(all, delivered.log))
  return commits.filter((commit) => notInLog.has(commit))
}

/** How many of the agent's commits the folder's HEAD lacks. It merges nothing, unlike a git branch's preview. */
export async function countOwnCommits(deps: ApplyDeps, given: string): Promise<{ count: number }> {
  const { run, step } = resolveWork(deps, given)
  const objects = stageObjects(deps.store.objects)
  const target = await targetOfFolder({ deps, run, objects }, deps.environment.shell)
  if (!target) return { count: 0 }
  return {
    count: (await ownCommits(target, step, { steps: [], log: await recentCommits(target.git) })).length,
  }
}

const isLfsPointer = (objects: ObjectStore, entry: FileEntry | null) =>
  entry !== null &&
  entry.size < 1024 &&
  Buffer.from(objects.read(entry.hash)).toString().startsWith('version https://git-lfs')

/**
 * Turns the agent's commits into commits on the head. Each is first merged into the files that the work began
 * from, so one that swept up the user's uncommitted edits brings only the agent's. Returns the tree that they reach.
 */
export async function draftCommits(
  { deps, objects }: Target,
  commits: readonly OwnCommit[],
  { base, work, head }: Awaited<ReturnType<typeof mergeOntoHead>>,
  { files, prefer = 'folder', byLine }: Pick<GitBranchRequest, 'prefer' | 'byLine'> & { files: PrivateFiles },
): Promise<{ drafts: CommitDraft[]; tree: Hash; heldBack: HeldBack[]; notices: Notice[] }> {
  const drafts: CommitDraft[] = []
  const heldBack: HeldBack[] = []
  const lastOnly = new Set<string>()
  const empty: string[] = []
  let [state, tree] = [base, head]
  for (const { before, after, message, author } of commits) {
    const notes = [message, author.name, author.email]
    const open = await withoutPrivate(files, { objects, from: before, to: after, notes })
    // Without a name, the commit is the user's.
    const by =
      open.notes[1] === author.name && open.notes[2] === author.email ? author : { ...author, name: '' }
    heldBack.push(...open.heldBack)
    // Only the last version of a file in Git LFS reaches the user's storage.
    const pointers = (await changedFiles(objects, open.from, open.to)).filter((change) =>
      isLfsPointer(objects, change.after),
    )
    for (const { path, after } of pointers)
      if (!sameEntry(after, entryAt(objects, work, path))) lastOnly.add(path)
    const to = editTree(
      objects,
      open.to,
      pointers.map(({ path }) => [path, entryAt(objects, work, path)]),
    )
    const change = { before: open.from, after: to }
    state = (await mergeChange(deps, objects, state, change, { prefer: 'folder', byLine })).draft
    const { draft } = await mergeSides(
      deps,
      objects,
      { base, folder: head, branch: state },
      { prefer, byLine },
    )
    const changes = await changedFiles(objects, tree, draft)
    if (changes.length > 0) drafts.push({ message: open.notes[0] ?? '', changes, author: by })
    else empty.push(`"${subjectOf(open.notes[0] ?? '')}"`)
    tree = draft
  }
  const notices: Notice[] = []
  if (lastOnly.size > 0) {
    const message = `Only the last version of a file in Git LFS is brought, so the commits lack earlier ones of ${listPaths([...lastOnly])}.`
    notices.push({ code: 'lfs-last-version', message })
  }
  if (empty.length > 0) {
    const message = `The agent's commits that would be empty here are left out: ${listPaths(empty)}.`
    notices.push({ code: 'empty-commits', message })
  }
  return { drafts, tree, heldBack, notices }
}
