import {
  AnabranchError,
  type Environment,
  type GitBranchRequest,
  type Hash,
  type ObjectStore,
  type RunRecord,
  type StepId,
  type StepRecord,
} from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { ancestorsOf, changedFiles, withChanges } from '@anabranch/trees'
import { type GitCommit, type GitTarget, openGitTarget, readGitVersions, readLog } from '@anabranch/workspace'
import type { ApplyDeps } from './feature.ts'
import { folderHead } from './folder-branch.ts'
import { mergeSides } from './merge-sides.ts'
import { stepsUpTo, treeWithoutWork } from './work.ts'

/** One round of commits that a run put on a git branch. */
export interface Delivery {
  readonly name: string
  /** They hold the work up to this step, but for some changes to the `withheld` files and folders. */
  readonly step: StepId
  readonly withheld: readonly string[]
  readonly commits: readonly string[]
  /** Of the last commit. It finds that one after a rebase. */
  readonly key: string
}

const listName = (run: RunRecord) => `git branches ${run.id}`

/** Oldest first. */
export const deliveriesOf = ({ store }: Records, run: RunRecord) =>
  store.preferences.get<Delivery[]>(listName(run)) ?? []

export const recordDelivery = (records: Records, run: RunRecord, delivery: Delivery) =>
  records.store.preferences.set(listName(run), [...deliveriesOf(records, run), delivery])

const COMMITS_SEARCHED = 2000
const APPLIES_TRIED = 4

export const recentCommits = async (git: GitTarget) =>
  git.head ? readLog(git, [`--max-count=${COMMITS_SEARCHED}`], [git.head]) : []

/** Those whose commits are in a log. On their own git branch, which is `name`, they may have been rebased. */
export function deliveriesIn(records: Records, run: RunRecord, log: readonly GitCommit[], name?: string) {
  const found = new Set(log.flatMap(({ id, key }) => [id, key]))
  return deliveriesOf(records, run).filter(
    (each) => found.has(each.commits.at(-1) ?? '') || (each.name === name && found.has(each.key)),
  )
}

export interface Target {
  readonly deps: ApplyDeps
  readonly run: RunRecord
  /** Stage them. */
  readonly objects: ObjectStore
  readonly git: GitTarget
  /** The run's own git branch, where that is the head. */
  readonly name?: string
}

/** The folder's HEAD. Undefined where there is no folder, repository or commit. */
export async function targetOfFolder(
  place: Pick<Target, 'deps' | 'run' | 'objects'>,
  variables: Environment['shell'],
): Promise<Target | undefined> {
  const { project } = place.run
  try {
    const git = project === null ? null : await openGitTarget(project, variables)
    return git?.head ? { ...place, git } : undefined
  } catch (error) {
    if (!(error instanceof AnabranchError)) throw error
    return undefined
  }
}

export async function mergeOntoHead(
  { deps, objects, git }: Target,
  { from, to, also }: { from: Hash; to: Hash; also?: readonly string[] },
  { prefer, byLine, dryRun }: Pick<GitBranchRequest, 'prefer' | 'byLine' | 'dryRun'>,
) {
  const versions = await readGitVersions(objects, git, from, to, { willCommit: !dryRun, also })
  const { base, work, head } = versions
  const merge = await mergeSides(deps, objects, { base, folder: head, branch: work }, { prefer, byLine })
  return { ...versions, merge }
}

/** The applied steps after which the user may have committed, the latest first: the last apply on each HEAD. */
function appliedBeforeCommits({ deps, run }: Target): StepId[] {
  const folder = folderHead(deps, run)
  const applied: StepId[] = []
  const heads = new Set<string>()
  for (const { merged, detail } of folder ? deps.store.steps.ancestry(folder.id) : []) {
    const commit = detail.git?.commit
    if (commit && heads.has(commit)) continue
    if (commit && merged.length > 0) heads.add(commit)
    applied.push(...merged)
  }
  return applied
}

/** The latest step whose work reached the head with no trace but its content: applied and committed, or squashed. */
async function committedStep(target: Target, step: StepRecord, known: readonly StepRecord[]) {
  const { deps, run, objects } = target
  const given = deliveriesOf(deps, run).map((delivery) => delivery.step)
  const [applied, squashed] = [appliedBeforeCommits(target), given.reverse()]
  if (applied.length + squashed.length === 0) return []
  const [own, done] = [await stepsUpTo(deps, [step]), await stepsUpTo(deps, known)]
  const open = (ids: StepId[]) =>
    ids.flatMap((id) => (done.steps.has(id) ? [] : (own.steps.get(id) ?? []))).slice(0, APPLIES_TRIED)
  const candidates = [...new Set([...open(applied), ...open(squashed)])]
  for (const candidate of candidates.sort((a, b) => b.createdAt - a.createdAt)) {
    const from = await treeWithoutWork(deps, objects, candidate)
    const { merge } = await mergeOntoHead(target, { from, to: candidate.tree }, { dryRun: true })
    if (merge.changes.length + merge.conflicts.length === 0) return [candidate]
  }
  return []
}

/**
 * The files from which a step's work is still to be committed. What the head has is no longer a change,
 * or going on with its lines would conflict with it.
 */
export async function undelivered(target: Target, step: StepRecord) {
  const { deps, run, objects, git } = target
  const log = await recentCommits(git)
  const deliveries = deliveriesIn(deps, run, log, target.name)
  const known = deliveries.flatMap((delivery) => deps.store.steps.find(delivery.step) ?? [])
  const steps = [...known, ...(await committedStep(target, step, known))]
  const ids = new Set(log.map(({ id }) => id))
  const has = (commit: string) => ids.has(commit)
  let from = await treeWithoutWork(deps, objects, step, { steps, has })

  const withheld = new Set(deliveries.at(-1)?.withheld)
  if (withheld.size > 0) {
    // These go back to the last round that had all of them.
    const isWithheld = (path: string) => [path, ...ancestorsOf(path)].some((each) => withheld.has(each))
    const whole = deliveries.filter((each) => !each.withheld.some(isWithheld))
    const earlier = known.filter(
      ({ id }) => whole.some((each) => each.step === id) && id !== deliveries.at(-1)?.step,
    )
    const before = await treeWithoutWork(deps, objects, step, { steps: earlier, has })
    const changes = (await changedFiles(objects, from, before)).filter(({ path }) => isWithheld(path))
    from = withChanges(objects, from, changes)
  }
  return { from, steps, log }
}
