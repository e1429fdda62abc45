import {
  AnabranchError,
  type Environment,
  headline,
  type Notice,
  type RunRecord,
  type StepId,
  type StepRecord,
  type Update,
  type UpdateRequest,
} from '@anabranch/core'
import { scopeAt } from '@anabranch/graph'
import { mergeTrees, type TreeMerge } from '@anabranch/merge'
import { changedFiles, type StagedObjects } from '@anabranch/trees'
import { changeOnDisk, commitAt, type GitCommit, openGitTarget, readLog } from '@anabranch/workspace'
import { deliveriesOf } from './deliveries.ts'
import type { ApplyDeps } from './feature.ts'
import { projectOf } from './folder-access.ts'
import { mergeChange } from './merge-sides.ts'
import { refUpdatesIn, stepsUpTo } from './work.ts'

/** What an update would merge into a branch. */
export interface Incoming {
  readonly merge: TreeMerge
  /** Even where no file changes. */
  isDue(): Promise<boolean>
  readonly notices: readonly Notice[]
  readonly snapshot?: StepId
  readonly from?: Update['from']
}

export interface Updating {
  readonly deps: ApplyDeps
  readonly run: RunRecord
  readonly head: StepRecord
  readonly objects: StagedObjects
  readonly rules: Pick<UpdateRequest, 'prefer' | 'byLine'>
  readonly variables: Environment['shell']
}

/** The ranges of a line of commits that lie between those to skip. */
function commitRanges(commits: readonly GitCommit[], skipped: ReadonlySet<string>) {
  const found: { from: string | null; to: string }[] = []
  for (const { id, parent } of commits.filter((commit) => !skipped.has(commit.id))) {
    const last = found.at(-1)
    if (last?.to === parent) last.to = id
    else found.push({ from: parent, to: id })
  }
  return found
}

/** The commits of a git ref that a branch has not seen. Those made from its own work are skipped, since it may have gone on. */
export async function fromRef(updating: Updating, ref: string): Promise<Incoming> {
  const { deps, run, head, objects, rules, variables } = updating
  const git = await openGitTarget(projectOf(run), variables)
  const commit = await commitAt(git, ref)
  if (commit === null) {
    throw new AnabranchError('unknown-ref', `Git knows no commit "${headline(ref)}".`, {
      hint: 'Give a git branch, a tag or a commit. For a remote one such as origin/main, run `git fetch` first.',
      kind: 'not-found',
    })
  }
  const scope = scopeAt(deps, head)
  const { base } = await deps.workspace.history.commits(scope, head, { variables })
  const { steps } = await stepsUpTo(deps, [head])
  const seen = [base ?? [], ...refUpdatesIn(steps).map((each) => each.commit)].flat()
  const line = await readLog(
    git,
    ['--ignore-missing', '--first-parent', '--reverse'],
    [commit, ...seen.map((id) => `^${id}`)],
  )
  const own = new Set(
    deliveriesOf(deps, run).flatMap(({ step, commits }) => (steps.has(step) ? commits : [])),
  )
  if (line[0]?.parent === null && !own.has(line[0].id)) {
    throw new AnabranchError('unrelated-ref', `${headline(ref)} shares no commit with the branch.`, {
      hint: 'Check it out in the folder, and update from there.',
    })
  }

  const unchanged = [{ id: 'branch', tree: head.tree }] as const
  let merge: TreeMerge = await mergeTrees(objects, head.tree, unchanged)
  const notices: Notice[] = []
  for (const { from, to } of commitRanges(line, own)) {
    if (merge.conflicts.length > 0) break
    const change = await changeOnDisk(objects, git, from, to)
    const next = await mergeChange(deps, objects, merge.draft, change, rules)
    merge = { ...next, resolved: [...merge.resolved, ...next.resolved] }
    for (const path of change.submodules)
      notices.push({
        code: 'submodule',
        message: `${ref} moves the submodule ${path}, whose files stay as they are.`,
        path,
      })
  }
  const subjects = line.filter(({ id }) => !own.has(id)).map(({ subject }) => subject)
  return {
    merge: { ...merge, changes: await changedFiles(objects, head.tree, merge.draft) },
    isDue: async () => subjects.length > 0,
    notices,
    from: { ref, commit, subjects },
  }
}
