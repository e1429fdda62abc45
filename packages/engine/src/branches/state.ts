import type { BranchRecord, Environment, Hash, SharedOptions } from '@anabranch/core'
import type { Scope } from '@anabranch/workspace'
import type { Engine } from '../engine.ts'
import { runOf } from '../record/resolve.ts'

export const scopeOf = (engine: Engine, branch: Pick<BranchRecord, 'id' | 'run'>): Scope => ({
  run: branch.run,
  project: runOf(engine, branch.run).project,
  branch: branch.id,
})

/** The branch's own options, and the run's present ones where it has none. */
export function optionsOf(engine: Engine, branch: Pick<BranchRecord, 'run' | 'options'>): SharedOptions {
  const run = runOf(engine, branch.run).options
  const {
    check = run.check,
    repeat = run.repeat,
    network = run.network,
    autoApprove = run.autoApprove,
  } = branch.options
  return { check, repeat, network, autoApprove }
}

/** What the branch's caller sent, or else the server's own. Forks take their parent's when they are made. */
export const environmentOf = (engine: Engine, branch: Pick<BranchRecord, 'id'> | undefined): Environment =>
  (branch && engine.environments.get(branch.id)) ?? engine.environment

/** The files that the branch started from. Imported steps have none, so there it is the first files that it got. */
export function startingTree(engine: Engine, branch: BranchRecord): Hash {
  const forkPoint = branch.forkedFrom && engine.store.steps.get(branch.forkedFrom)
  if (forkPoint && !forkPoint.detail.imported) return forkPoint.tree
  const first = engine.history
    .path(branch.head)
    .find(({ record }) => !record.detail.imported && record.kind !== 'tool')
  return (first?.record ?? engine.store.steps.get(branch.head)).tree
}
