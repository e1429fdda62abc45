import type { StepRecord } from '@anabranch/core'
import { changedFiles, entryAt, sameEntry, withChanges } from '@anabranch/trees'
import { readGitVersions } from '@anabranch/workspace'
import type { Target } from './deliveries.ts'
import { mergeSides } from './merge-sides.ts'
import type { OwnCommit } from './own-commits.ts'
import { withoutWork } from './work.ts'

/**
 * `git add -A` sweeps the user's uncommitted work into the agent's commit. If the user has changed that work
 * since, it would pass for the agent's. So each commit takes in the updates that came after it, and those
 * that came after its files were staged.
 */
export async function withLaterUpdates(
  { deps, objects, git }: Target,
  head: StepRecord,
  given: readonly OwnCommit[],
): Promise<OwnCommit[]> {
  const commits = [...given]
  if (commits.length === 0) return commits

  const steps = deps.history.path(head.id).map(({ record }) => record)
  for (const move of (await withoutWork(deps, objects, head)).moves) {
    const isEarlier = ({ author }: OwnCommit) => Number.parseInt(author.date, 10) * 1000 <= move.at
    const since = [...new Set(steps.filter(({ createdAt }) => createdAt >= move.at).map(({ tree }) => tree))]
    // An update leaves what is staged as it was, so a later commit can hold a version that no step since has.
    const mayPredate = (commit: OwnCommit, path: string) =>
      isEarlier(commit) ||
      !since.some((tree) => sameEntry(entryAt(objects, tree, path), entryAt(objects, commit.after, path)))
    const touched = new Set(commits.flatMap(({ paths }) => paths))
    const onDisk = (await changedFiles(objects, move.before, move.after)).filter(({ path }) =>
      touched.has(path),
    )
    if (onDisk.length === 0) continue
    const moved = withChanges(objects, move.before, onDisk)
    const { base, work } = await readGitVersions(objects, git, move.before, moved, { willCommit: false })
    const inGit = await changedFiles(objects, base, work)
    for (const [index, commit] of commits.entries()) {
      const changes = inGit.filter(
        ({ path }) =>
          commit.paths.includes(path) && entryAt(objects, commit.after, path) && mayPredate(commit, path),
      )
      if (changes.length === 0) continue
      const sides = {
        base: withChanges(objects, commit.after, changes, 'before'),
        folder: withChanges(objects, commit.after, changes),
        branch: commit.after,
      }
      const { draft } = await mergeSides(deps, objects, sides, { prefer: 'branch', byLine: true })
      // A file that the user deleted stays out, even with the agent's lines in it.
      const deleted = changes.filter(({ path, after }) => !after && !entryAt(objects, commit.before, path))
      commits[index] = { ...commit, after: withChanges(objects, draft, deleted) }
    }
  }
  return commits
}
