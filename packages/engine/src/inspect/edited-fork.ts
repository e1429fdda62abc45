import type { BranchRecord, GoOn, StepRecord } from '@anabranch/core'
import { admit } from '../branches/admit.ts'
import { type BranchPlan, type Brood, createForks } from '../branches/create.ts'
import { checkIntact } from '../branches/fork.ts'
import { environmentOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { recordFork } from '../operations/index.ts'
import { appendStep, type StepDraft } from '../record/append.ts'
import { runOf } from '../record/resolve.ts'

/** Makes the checks of any fork, for one that takes `step`'s settings and is numbered under `parent`. */
export async function admitOne(
  engine: Engine,
  step: StepRecord,
  parent: BranchRecord | undefined,
  request: GoOn,
): Promise<Brood> {
  checkIntact(engine, step)
  const environment = request.environment ?? environmentOf(engine, { id: step.branch })
  const run = runOf(engine, step.run)
  const settings = await admit(engine, {
    run,
    parent,
    settings: step.settings,
    wish: request,
    environment,
    count: 1,
  })
  return { parent, origin: 'person', settings, environment }
}

/** Records a new branch as one operation that can be undone, and starts it. */
export function launch(engine: Engine, create: () => BranchRecord): BranchRecord {
  const branch = engine.store.transaction(() => {
    const created = create()
    recordFork(engine, [created])
    return created
  })
  engine.loops.start(branch.id)
  return branch
}

/** A fork whose first step, if one is given, is a person's work. */
export function createEditedFork(
  engine: Engine,
  from: StepRecord,
  brood: Brood,
  plan: BranchPlan,
  first?: StepDraft,
): BranchRecord {
  const [{ id }] = createForks(engine, from, brood, [plan]) as [BranchRecord]
  if (first) appendStep(engine, id, first)
  return engine.store.branches.get(id)
}
