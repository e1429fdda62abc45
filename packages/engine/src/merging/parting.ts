import {
  AnabranchError,
  type BranchRecord,
  compareBranchNumbers,
  type GoOn,
  type Hash,
  type Instruction,
  type Result,
  type RunRecord,
  type StepRecord,
} from '@anabranch/core'
import { admit } from '../branches/admit.ts'
import { type BranchPlan, createForks, createFresh } from '../branches/create.ts'
import { environmentOf, startingTree } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { launch } from '../inspect/edited-fork.ts'
import type { LoadedStep } from '../record/history.ts'
import { resolveBranch, runOf } from '../record/resolve.ts'
import { checkSameRun } from './sides.ts'

/** Where the conversations of some branches part, and what each has done since. */
export interface Parting {
  run: RunRecord
  first: BranchRecord
  /** The last step that they share, if any. */
  from: StepRecord | undefined
  /** The files that they had there. */
  tree: Hash
  /** In number order. */
  sides: { branch: BranchRecord; steps: { step: StepRecord; result: Result | null }[] }[]
}

export function partingOf(engine: Engine, given: readonly string[]): Parting {
  const byId = new Map(given.map((id) => resolveBranch(engine, id)).map((branch) => [branch.id, branch]))
  const branches = [...byId.values()].sort((a, b) => compareBranchNumbers(a.number, b.number))
  const [first, second] = branches
  if (!first || !second) {
    throw new AnabranchError('too-few-branches', 'This needs at least two different branches.', {
      hint: 'List them with `anabranch branches RUN`.',
    })
  }
  for (const other of branches) checkSameRun(first, other)

  const paths = branches.map(({ head }) => engine.history.path(head))
  const isShared = ({ record }: LoadedStep) =>
    paths.every((path) => path[record.depth - 1]?.record.id === record.id)
  const from = paths[0]?.findLast(isShared)?.record
  const sides = branches.map((branch, at) => ({
    branch,
    steps: (paths[at] ?? [])
      .slice(from?.depth ?? 0)
      .map(({ record }) => ({ step: record, result: engine.store.branches.resultAt(record.id) })),
  }))
  const run = runOf(engine, first.run)
  const tree = from?.detail.imported ? startingTree(engine, first) : (from ?? run.start).tree
  return { run, first, from, tree, sides }
}

/** Starts a branch where they part, or a fresh one if they share no step. */
export async function forkAtParting(
  engine: Engine,
  { run, first, from }: Parting,
  request: Omit<GoOn, 'options'>,
  plan: BranchPlan & { instruction: Instruction },
): Promise<BranchRecord> {
  const parent = from && engine.store.branches.find(from.branch)
  const environment = request.environment ?? environmentOf(engine, first)
  const inherited = (from ?? first).settings
  const settings = await admit(engine, {
    run,
    parent,
    settings: inherited,
    wish: request,
    environment,
    count: 1,
  })
  const brood = { parent, origin: plan.instruction.origin, settings, environment }
  return launch(engine, () =>
    from
      ? (createForks(engine, from, brood, [plan])[0] as BranchRecord)
      : createFresh(engine, run, null, brood, plan),
  )
}
