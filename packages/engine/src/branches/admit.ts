import {
  AnabranchError,
  type BranchRecord,
  type Environment,
  type Hash,
  type ModelWish,
  type RunRecord,
  type StepRecord,
} from '@anabranch/core'
import type { Engine } from '../engine.ts'
import { LIMITS } from '../limits.ts'
import { checkBudget, checkModelAccess, chooseModel } from '../model/index.ts'
import { checkCanSearch } from '../model/web-search.ts'
import { openCalls } from '../record/calls.ts'

export interface Admission {
  run: RunRecord
  /** Whose budget the work falls under. */
  parent: BranchRecord | undefined
  /** The settings that it inherits. */
  settings: Hash
  wish: ModelWish
  environment: Environment
  /** How many branches it adds. */
  count: number
}

/** Checks limits, budget and model access before any work starts. Returns the settings to start it with. */
export async function admit(
  engine: Engine,
  { run, parent, settings, wish, environment, count }: Admission,
): Promise<Hash> {
  if (count > 0) checkRoom(engine, run, count)
  if (count > 0) checkBudget(engine, run, parent)
  const inherited = engine.history.settings(settings)
  if (run.scripted) {
    if (wish.model === undefined || wish.model === inherited.model) return settings
    throw new AnabranchError('scripted-run', 'The demo runs on its scripted model only.', {
      hint: 'Start a new run to use a real model.',
    })
  }
  const choice = chooseModel(engine, environment, wish, inherited)
  if (inherited.serverTools) checkCanSearch(choice)
  await checkModelAccess(engine, environment, choice)
  const same =
    choice.provider === inherited.provider &&
    choice.model === inherited.model &&
    choice.effort === inherited.effort
  return same ? settings : engine.store.objects.writeJson({ ...inherited, effort: undefined, ...choice })
}

export function checkRoom(engine: Engine, run: RunRecord, count: number) {
  if (count > LIMITS.forksPerCall) {
    throw new AnabranchError(
      'too-many-forks',
      `One call can make ${LIMITS.forksPerCall} forks, not ${count}.`,
      {
        hint: 'Ask for fewer at a time.',
        kind: 'too-large',
      },
    )
  }
  if (engine.store.branches.countVisible(run.id) + count > LIMITS.branchesPerRun) {
    throw new AnabranchError('too-many-branches', `A run can hold ${LIMITS.branchesPerRun} branches.`, {
      hint: 'Delete some, or start a new run.',
      kind: 'too-large',
    })
  }
}

/** Without a new instruction, there must be a call to run or a turn for the model to answer. */
export function checkCanGoOn(engine: Engine, step: StepRecord) {
  const isAnswer = step.kind === 'reply' && openCalls(engine.history.at(step.id)).length === 0
  if (!step.detail.final && !isAnswer) return
  throw new AnabranchError(
    'instruction-needed',
    `The turn ended at "${step.name}", so there is nothing to go on with.`,
    {
      hint: 'Give a prompt, or pick an earlier step.',
    },
  )
}
