import { AnabranchError, type BranchRecord, type Fork, type GoOn, type StepRecord } from '@anabranch/core'
import { readListing } from '@anabranch/workspace'
import type { Engine } from '../engine.ts'
import { handMadeStepOf, repeatHandMadeStep } from '../inspect/hand-made.ts'
import { recordFork } from '../operations/index.ts'
import { resolveBranch, resolvePoint, runOf } from '../record/resolve.ts'
import { admit, checkCanGoOn, checkRoom } from './admit.ts'
import { type BranchPlan, type Brood, createForks, createFresh, startLoops, withOptions } from './create.ts'
import { composeInstruction, labelFor } from './instruction.ts'
import { environmentOf } from './state.ts'

/** Forks after a step, or a branch's head: one fork per variant, `count` times each. */
export async function forkStep(engine: Engine, given: string, request: Fork): Promise<BranchRecord[]> {
  const { variants, count = 1, origin = 'person', options } = request
  const { step, branch } = resolvePoint(engine, given)
  const parent = request.parent === undefined ? branch : heirOf(engine, step, request.parent)
  const run = runOf(engine, step.run)
  const environment = request.environment ?? environmentOf(engine, parent)
  checkRoom(engine, run, variants.length * count)
  checkIntact(engine, step)

  const plans: BranchPlan[] = []
  for (const { prompt, label, ...attached } of variants) {
    if (prompt === undefined) checkCanGoOn(engine, step)
    const task = { ...attached, origin, options, delegated: origin === 'script' }
    const instruction =
      prompt === undefined ? null : await composeInstruction(engine, run.id, { ...task, prompt })
    const name = label ?? labelFor(instruction)
    for (let copy = 1; copy <= count; copy++)
      plans.push({ instruction, options, label: count > 1 ? `${name} #${copy}` : name })
  }

  const settings = await admit(engine, {
    run,
    parent,
    settings: step.settings,
    wish: request,
    environment,
    count: plans.length,
  })
  const forks = engine.store.transaction(() => {
    const created = createForks(engine, step, { parent, origin, settings, environment }, plans)
    if (origin === 'person') recordFork(engine, created)
    return created
  })
  return startLoops(engine, forks)
}

function heirOf(engine: Engine, step: StepRecord, given: string): BranchRecord {
  const branch = resolveBranch(engine, given)
  if (engine.history.path(branch.head)[step.depth - 1]?.record.id === step.id) return branch
  throw new AnabranchError(
    'unknown-step',
    `"${step.name}" is not in the history of branch ${branch.number}.`,
    {
      hint: 'Leave `parent` out, or give a step from its log.',
    },
  )
}

/** Checks the step's own objects. Its ancestors' are checked as they are read, so a fork costs the same at any depth. */
export function checkIntact({ store }: Engine, step: StepRecord) {
  store.objects.read(step.content)
  readListing(store.objects, step.tree)
}

/** Starts a sibling from the same point with the same instruction. The branch itself stays as it is. */
export async function retryBranch(engine: Engine, given: string, request: GoOn = {}): Promise<BranchRecord> {
  const retry = await createRetry(engine, resolveBranch(engine, given), request)
  engine.loops.start(retry.id)
  return retry
}

export async function createRetry(
  engine: Engine,
  branch: BranchRecord,
  request: GoOn,
): Promise<BranchRecord> {
  const { store } = engine
  const run = runOf(engine, branch.run)
  const parent = branch.parent ? store.branches.find(branch.parent) : undefined
  const environment = request.environment ?? environmentOf(engine, branch)
  const { instruction, forkedFrom } = branch
  const plan = { label: branch.label, options: withOptions(branch.options, request.options) }

  const from = forkedFrom && store.steps.get(forkedFrom)
  if (from && !instruction && !handMadeStepOf(engine, branch)) checkCanGoOn(engine, from)
  const settings = await admit(engine, {
    run,
    parent,
    settings: branch.settings,
    wish: request,
    environment,
    count: 1,
  })
  const brood: Brood = { parent, origin: branch.origin, call: branch.call, settings, environment }
  return store.transaction(() => {
    const [retry] = from ? createForks(engine, from, brood, [{ ...plan, instruction }]) : [freshAgain()]
    if (!retry) throw new Error('A fork was planned and not made.')
    if (branch.origin === 'person') recordFork(engine, [retry])
    return repeatHandMadeStep(engine, branch, retry)
  })

  function freshAgain() {
    if (!instruction) {
      throw new AnabranchError(
        'nothing-to-retry',
        `Branch ${branch.number} did not start from an instruction.`,
        {
          hint: 'Fork one of its steps instead.',
        },
      )
    }
    const first = engine.history.path(branch.head)[0]?.record
    const base = first?.base ? store.steps.get(first.base) : null
    return createFresh(engine, run, base, brood, { ...plan, instruction, imported: first?.detail.imported })
  }
}
