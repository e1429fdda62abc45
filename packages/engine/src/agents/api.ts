import { randomUUID } from 'node:crypto'
import type { AddRoot, BranchRecord, Environment, ModelWish, Onboard, RunRecord } from '@anabranch/core'
import { admit } from '../branches/admit.ts'
import { stopBranch } from '../branches/control.ts'
import { createFresh } from '../branches/create.ts'
import { composeInstruction } from '../branches/instruction.ts'
import { environmentOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { chooseModel } from '../model/index.ts'
import { resolveBranch, resolvePoint, resolveRun } from '../record/resolve.ts'
import { firstSettingsOf } from '../runs/settings.ts'
import { atRest, type Delegation, madeBy } from './delegation.ts'
import { onboard } from './onboard.ts'

/** The first root's model may be one that a script wanted for that root alone. */
function asForNewRun(engine: Engine, environment: Environment, wish: ModelWish): ModelWish {
  const { provider, model, effort } = chooseModel(engine, environment, wish)
  return provider === 'demo' ? wish : { provider, model, effort }
}

/** Adds a root: a fresh agent on the run's first files, with the run's own system text and tools. */
export async function addRoot(engine: Engine, given: string, request: AddRoot): Promise<BranchRecord> {
  const { origin = 'person', environment = engine.environment, label, options } = request
  const run = resolveRun(engine, given)
  const instruction = await composeInstruction(engine, run.id, { ...request, origin })
  const inherited = firstSettingsOf(engine, run)
  const settings = await admit(engine, {
    run,
    parent: undefined,
    settings: inherited,
    wish: origin === 'script' && !run.scripted ? asForNewRun(engine, environment, request) : request,
    environment,
    count: 1,
  })
  const root = createFresh(
    engine,
    run,
    null,
    { parent: undefined, origin, settings, environment },
    { instruction, label, options },
  )
  engine.loops.start(root.id)
  return root
}

/** Returns the task branches as they start, once the interview is over. A script that hangs up stops the interview. */
export async function startOnboarding(
  engine: Engine,
  given: string,
  request: Onboard,
  hangUp: AbortSignal,
): Promise<BranchRecord[]> {
  const { origin = 'person', tasks } = request
  const { step: from, branch } = resolvePoint(engine, given)
  const parent = branch ?? resolveBranch(engine, from.branch)
  const signal = origin === 'script' ? AbortSignal.any([hangUp, engine.closing]) : engine.closing
  const environment = request.environment ?? environmentOf(engine, parent)

  async function wait(branches: readonly BranchRecord[]) {
    const ids = branches.map(({ id }) => id)
    for (;;) {
      const rested = await atRest(engine, ids, signal)
      if (!rested.some(({ approval }) => approval)) return rested
      await nextEvents(engine, signal)
    }
  }

  const delegation: Delegation = {
    engine,
    parent,
    from,
    key: randomUUID(),
    origin,
    environment,
    signal,
    wait,
  }
  try {
    return await onboard(delegation, tasks)
  } catch (error) {
    if (!engine.closing.aborted) await Promise.all(madeBy(delegation).map(({ id }) => stopBranch(engine, id)))
    throw error
  }
}

function nextEvents(engine: Engine, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    let stop: (() => void) | undefined
    const done = () => {
      if (!stop) return
      stop()
      signal.removeEventListener('abort', done)
      resolve()
    }
    signal.addEventListener('abort', done)
    stop = engine.live.subscribe(undefined, done)
  })
}

/** Stops what a script started in a run, and what those agents started in turn. */
export async function stopScript(engine: Engine, run: RunRecord): Promise<void> {
  if (engine.closing.aborted) return
  const unfinished = engine.store.branches
    .ofRun(run.id)
    .filter(({ origin, status, hidden }) => origin === 'script' && status !== 'ended' && !hidden)
  await Promise.all(unfinished.map(({ id }) => stopBranch(engine, id)))
}

/** Lets a branch's context leave memory once no fork needs it. The record stays. */
export function releaseBranch(engine: Engine, given: string): void {
  engine.history.forget(resolveBranch(engine, given).head)
}
