import {
  AnabranchError,
  type BranchRecord,
  headline,
  type RunId,
  type RunRecord,
  type StepRecord,
} from '@anabranch/core'
import type { Engine } from '../engine.ts'

const LIST_WITH = { run: 'anabranch runs', branch: 'anabranch branches RUN', step: 'anabranch log BRANCH' }

const unknown = (kind: keyof typeof LIST_WITH, given: string) =>
  new AnabranchError(`unknown-${kind}`, `There is no ${kind} "${headline(given)}".`, {
    hint: `List the ids with \`${LIST_WITH[kind]}\`.`,
    kind: 'not-found',
  })

function only<Id extends string>(kind: keyof typeof LIST_WITH, given: string, matches: Id[]): Id {
  const [match, ...others] = given === '' ? [] : matches
  if (!match) throw unknown(kind, given)
  if (others.length > 0) {
    throw new AnabranchError('ambiguous-id', `"${given}" starts several ids: ${matches.join(', ')}.`, {
      hint: 'Give more of the id.',
    })
  }
  return match
}

export function runOf(engine: Engine, id: RunId): RunRecord {
  const run = engine.store.runs.find(id)
  if (!run) throw unknown('run', id)
  return run
}

// Each takes an id as a user gives it, which may be shortened while it is unique.

export const resolveRun = (engine: Engine, given: string): RunRecord =>
  runOf(engine, only('run', given, engine.store.runs.idsStartingWith(given)))

export function resolveBranch(engine: Engine, given: string): BranchRecord {
  const { branches } = engine.store
  const branch = branches.get(only('branch', given, branches.idsStartingWith(given)))
  if (runOf(engine, branch.run).hidden) throw unknown('branch', given)
  return branch
}

/** A step, or a branch's head, with the branch that it was named through or that recorded it. */
export function resolvePoint(
  engine: Engine,
  given: string,
): { step: StepRecord; branch: BranchRecord | undefined } {
  const { steps, branches } = engine.store
  if (given !== '' && branches.idsStartingWith(given).length > 0) {
    const branch = resolveBranch(engine, given)
    return { step: steps.get(branch.head), branch }
  }
  const step = steps.get(only('step', given, steps.idsStartingWith(given)))
  if (runOf(engine, step.run).hidden) throw unknown('step', given)
  return { step, branch: branches.find(step.branch) }
}

export const resolveStep = (engine: Engine, given: string): StepRecord => resolvePoint(engine, given).step
