import {
  AnabranchError,
  type BranchId,
  type BranchOptions,
  type BranchRecord,
  type Hash,
  hasFiles,
  type RunRecord,
  type SharedOptions,
  type StepRecord,
} from '@anabranch/core'
import { countChanges } from '@anabranch/trees'
import type { Scope } from '@anabranch/workspace'
import type { Records } from './records.ts'
import { runOf } from './resolve.ts'

export const scopeOf = (records: Records, branch: Pick<BranchRecord, 'id' | 'run'>): Scope => ({
  run: branch.run,
  project: runOf(records, branch.run).project,
  branch: branch.id,
})

/** Of the branch that recorded a step. */
export const scopeAt = (records: Records, { branch, run }: StepRecord) =>
  scopeOf(records, { id: branch, run })

export const setupKey = (project: string) => `setup:${project}`

export const rememberedSetup = ({ store }: Records, project: string | null) =>
  project === null ? null : store.preferences.get<string>(setupKey(project))

export const sendIgnoredKey = (project: string) => `send-ignored:${project}`

export const rememberedSendIgnored = ({ store }: Records, project: string | null) =>
  project === null ? null : store.preferences.get<boolean>(sendIgnoredKey(project))

/** Joins the options that are lists. A list that neither has stays undefined. */
export function joinLists(first: BranchOptions, second: BranchOptions = {}) {
  const join = (name: 'allowHosts' | 'env' | 'hide') =>
    (first[name] ?? second[name]) && [...new Set([...(first[name] ?? []), ...(second[name] ?? [])])]
  return { allowHosts: join('allowHosts'), env: join('env'), hide: join('hide') }
}

/** The branch's own options, and the run's present ones where it has none. Its lists add to the run's. */
export function optionsOf(
  records: Records,
  branch: Pick<BranchRecord, 'run' | 'options'>,
  { options: run, project } = runOf(records, branch.run),
): Required<SharedOptions> {
  const {
    check = run.check,
    repeat = run.repeat,
    checkRetries = run.checkRetries ?? 0,
    network = run.network,
    autoApprove = run.autoApprove,
    allowRegistries = run.allowRegistries ?? false,
    setup = run.setup === undefined ? rememberedSetup(records, project) : run.setup,
    image = run.image ?? null,
    workers = run.workers ?? null,
    sendIgnored = run.sendIgnored ?? rememberedSendIgnored(records, project),
  } = branch.options
  const { allowHosts = [], env = [], hide = [] } = joinLists(run, branch.options)
  return {
    check,
    repeat,
    checkRetries,
    network,
    autoApprove,
    setup,
    allowRegistries,
    allowHosts,
    env,
    hide,
    image,
    workers,
    sendIgnored,
  }
}

/** The files that the branch started from. Where its fork point has none, those are the first that it got. */
export function startingTree(records: Records, branch: BranchRecord): Hash {
  const forkPoint = branch.forkedFrom && records.store.steps.get(branch.forkedFrom)
  if (forkPoint && hasFiles(forkPoint)) return forkPoint.tree
  const first = records.history
    .path(branch.head)
    .find(({ record }) => hasFiles(record) && record.kind !== 'tool')
  return (first?.record ?? records.store.steps.get(branch.head)).tree
}

export const countBranchChanges = (records: Records, branch: BranchRecord, tree: Hash) =>
  countChanges(records.store.objects, startingTree(records, branch), tree)

export const headOf = ({ store }: Records, branch: BranchId) =>
  store.steps.get(store.branches.get(branch).head)

/** Those of the run's first root. */
export function firstSettingsOf(records: Records, run: RunRecord): Hash {
  const root = records.store.branches.ofRun(run.id).find((branch) => !branch.hidden)
  const first = root && records.history.path(root.head)[0]
  if (first) return first.record.settings
  throw new AnabranchError('empty-run', 'The run has no branch left.', { hint: 'Start a new run.' })
}
