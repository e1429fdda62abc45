import {
  AnabranchError,
  type BranchRecord,
  headline,
  type RunId,
  type RunRecord,
  type StepRecord,
} from '@anabranch/core'
import type { Records } from './records.ts'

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

export function runOf(records: Records, id: RunId): RunRecord {
  const run = records.store.runs.find(id)
  if (!run) throw unknown('run', id)
  return run
}

// Each takes an id as a user gives it, which may be shortened while it is unique.

export const resolveRun = (records: Records, given: string): RunRecord =>
  runOf(records, only('run', given, records.store.runs.idsStartingWith(given)))

export function resolveBranch(records: Records, given: string): BranchRecord {
  const { branches } = records.store
  const branch = branches.get(only('branch', given, branches.idsStartingWith(given)))
  if (runOf(records, branch.run).hidden) throw unknown('branch', given)
  return branch
}

/** A step, or a branch's head, with the branch that it was named through or that recorded it. */
export function resolvePoint(
  records: Records,
  given: string,
): { step: StepRecord; branch: BranchRecord | undefined } {
  const { steps, branches } = records.store
  if (given !== '' && branches.idsStartingWith(given).length > 0) {
    const branch = resolveBranch(records, given)
    return { step: steps.get(branch.head), branch }
  }
  const step = steps.get(only('step', given, steps.idsStartingWith(given)))
  if (runOf(records, step.run).hidden) throw unknown('step', given)
  return { step, branch: branches.find(step.branch) }
}

export const resolveStep = (records: Records, given: string): StepRecord => resolvePoint(records, given).step

/** A step in a branch's history, by its name, alias or id. The error is worded for that branch's agent. */
export function stepNamed({ store, history }: Records, branch: BranchRecord, name: string): StepRecord {
  const aliases = store.marks.byStep(branch.run)
  const steps = history.path(branch.head).map(({ record }) => record)
  const step =
    steps.find((each) => each.name === name) ??
    steps.find(({ id }) => id === name || aliases.get(id)?.alias === name)
  if (step) return step
  throw new AnabranchError('unknown-step', `You have no step named "${headline(name)}".`, {
    hint: 'Call steps, and give one of the names exactly.',
    kind: 'not-found',
  })
}
