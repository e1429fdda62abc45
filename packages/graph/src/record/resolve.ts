import {
  AnabranchError,
  type BranchRecord,
  hasFiles,
  headline,
  type RunId,
  type RunRecord,
  type StepRecord,
} from '@anabranch/core'
import type { Records } from './records.ts'

const LIST_WITH = {
  run: 'anabranch runs',
  branch: 'anabranch branches',
  step: 'anabranch log BRANCH',
  merge: 'anabranch merges',
}

const unknown = (kind: keyof typeof LIST_WITH, given: string) =>
  new AnabranchError(`unknown-${kind}`, `There is no ${kind} "${headline(given)}".`, {
    hint: `List the ids with \`${LIST_WITH[kind]}\`.`,
    kind: 'not-found',
  })

export function onlyMatch<Id extends string>(kind: keyof typeof LIST_WITH, given: string, matches: Id[]): Id {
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
  runOf(records, onlyMatch('run', given, records.store.runs.idsStartingWith(given)))

export function resolveBranch(records: Records, given: string): BranchRecord {
  const { branches } = records.store
  const branch = branches.get(onlyMatch('branch', given, branches.idsStartingWith(given)))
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
  const step = steps.get(onlyMatch('step', given, steps.idsStartingWith(given)))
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

export const noFilesAt = (step: StepRecord) =>
  new AnabranchError('no-files', `"${step.name}" was read from another agent's log, which holds no files.`, {
    hint: "Send it a prompt or fork it first: that branch starts from the folder's files.",
  })

export function checkHasFiles(step: StepRecord) {
  if (!hasFiles(step)) throw noFilesAt(step)
}

/** Points that have files and belong to one run, for a command or a check to run on. */
export function resolvePoints(records: Records, given: readonly string[]) {
  const points = given.map((each) => resolvePoint(records, each))
  const run = points[0]?.step.run
  if (!run || points.some(({ step }) => step.run !== run))
    throw new AnabranchError('other-run', 'The steps must belong to one run.', {
      hint: 'Ask once for each run.',
    })
  for (const { step } of points) checkHasFiles(step)
  return { run, points }
}
