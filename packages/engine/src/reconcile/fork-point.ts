import type { LoadedStep } from '@anabranch/conversation'
import {
  AnabranchError,
  type BranchRecord,
  compareBranchNumbers,
  type Hash,
  hasFiles,
  type Instruction,
  type Result,
  type ResumeRequest,
  type RunRecord,
  type StepRecord,
} from '@anabranch/core'
import {
  type BranchPlan,
  checkSameRun,
  type Records,
  resolveBranch,
  runOf,
  startingTree,
} from '@anabranch/graph'
import type { ReconcileDeps } from './reconcile.ts'

/** Where the conversations of some branches part, and what each has done since. */
export interface ForkPoint {
  run: RunRecord
  first: BranchRecord
  /** The last step that they share, if any. */
  from: StepRecord | undefined
  /** The files that they had there. */
  tree: Hash
  /** In number order. */
  sides: { branch: BranchRecord; steps: { step: StepRecord; result: Result | null }[] }[]
}

export function forkPointOf(records: Records, given: readonly string[]): ForkPoint {
  const byId = new Map(given.map((id) => resolveBranch(records, id)).map((branch) => [branch.id, branch]))
  const branches = [...byId.values()].sort((a, b) => compareBranchNumbers(a.number, b.number))
  const [first, second] = branches
  if (!first || !second) {
    throw new AnabranchError('too-few-branches', 'This needs at least two different branches.', {
      hint: 'List them with `anabranch branches RUN`.',
    })
  }
  for (const other of branches) checkSameRun(first, other)

  const paths = branches.map(({ head }) => records.history.path(head))
  const isShared = ({ record }: LoadedStep) =>
    paths.every((path) => path[record.depth - 1]?.record.id === record.id)
  const from = paths[0]?.findLast(isShared)?.record
  const sides = branches.map((branch, at) => ({
    branch,
    steps: (paths[at] ?? [])
      .slice(from?.depth ?? 0)
      .map(({ record }) => ({ step: record, result: records.store.branches.resultAt(record.id) })),
  }))
  const run = runOf(records, first.run)
  const tree = from && !hasFiles(from) ? startingTree(records, first) : (from ?? run.start).tree
  return { run, first, from, tree, sides }
}

/** Starts a branch where they part, or a fresh one if they share no step. */
export async function forkAtForkPoint(
  deps: ReconcileDeps,
  { run, first, from }: ForkPoint,
  request: Omit<ResumeRequest, 'options'>,
  plan: BranchPlan & { instruction: Instruction },
): Promise<BranchRecord> {
  const parent = from && deps.store.branches.find(from.branch)
  const admission = {
    run: run.id,
    parent,
    settings: (from ?? first).settings,
    origin: plan.instruction.origin,
    caller: first,
  }
  const group = await deps.launcher.admitGroup(admission, request)
  return from
    ? deps.launcher.launchFork(from, group, plan)
    : deps.launcher.launchFresh(run, null, group, plan)
}
