import { randomUUID } from 'node:crypto'
import {
  AnabranchError,
  type BisectFinding,
  type BranchRecord,
  type CheckJob,
  type CheckOutcome,
  type CheckWish,
  headline,
  type RunId,
  type StepRecord,
  toAnabranchError,
} from '@anabranch/core'
import { environmentOf, optionsOf } from '../branches/state.ts'
import { type Engine, perEngine } from '../engine.ts'
import { type CheckRequest, runCheck } from '../loop/check.ts'

const KEPT_JOBS = 50

interface Entry {
  job: CheckJob
  stop: AbortController
  settled: Promise<void>
}

const entriesOf = perEngine(() => new Map<string, Entry>())

type CheckPlan = Pick<CheckRequest, 'command' | 'repeat' | 'network' | 'environment'>
/** Steps with the same `files` share one run. By default that takes the same ignored files too. */
export type Checker = (step: StepRecord) => Promise<CheckOutcome>

export function planCheck(
  engine: Engine,
  run: RunId,
  branch: BranchRecord | undefined,
  wish: CheckWish,
): CheckPlan {
  const usual = optionsOf(engine, branch ?? { run, options: {} })
  const { command = usual.check, repeat = usual.repeat, network = usual.network } = wish
  if (command === null) {
    throw new AnabranchError('no-check', 'There is no check command to run.', {
      hint: 'Give one that exits with 0 when all is well, such as `--check "npm test"`.',
    })
  }
  return { command, repeat, network, environment: wish.environment ?? environmentOf(engine, branch) }
}

function announce(engine: Engine, job: CheckJob, change: Partial<CheckJob> = {}): void {
  Object.assign(job, change)
  if (!engine.closing.aborted) engine.store.events.changed('checks', job.run)
}

/** Runs the check once per set of files, and records its outcome on every step that asks. */
function checkerFor(engine: Engine, job: CheckJob, plan: CheckPlan, signal: AbortSignal): Checker {
  const outcomes = new Map<string, Promise<CheckOutcome>>()

  function run(step: StepRecord, files: string): Promise<CheckOutcome> {
    const progress = { task: `${job.id}:${step.id}`, label: 'Checking', total: plan.repeat }
    let done = 0
    const onRun = () => engine.live.progress({ ...progress, done: ++done })
    engine.live.progress({ ...progress, done })
    const outcome = runCheck(engine, step, { ...plan, signal, onRun })
    outcomes.set(files, outcome)
    return outcome
  }

  return async (step) => {
    const files = `${step.tree} ${step.layers}`
    signal.throwIfAborted()
    const known = job.checked.find((each) => each.step === step.id)
    if (known) return known.check
    if (!job.pending.includes(step.id)) announce(engine, job, { pending: [...job.pending, step.id] })
    const shared = outcomes.get(files)
    const check = await (shared ?? run(step, files))
    if (shared) engine.store.checks.add(step, check)
    announce(engine, job, {
      pending: job.pending.filter((id) => id !== step.id),
      checked: [...job.checked, { step: step.id, check }],
    })
    return check
  }
}

/** Starts `work` in the background, and returns the job that tells how it goes. */
export function startJob(
  engine: Engine,
  subject: Pick<CheckJob, 'run' | 'kind' | 'branch' | 'pending'>,
  plan: CheckPlan,
  work: (check: Checker) => Promise<BisectFinding | null>,
): CheckJob {
  const { command, repeat } = plan
  const blank = { checked: [], finding: null, error: null }
  const job: CheckJob = { id: randomUUID(), ...subject, command, repeat, status: 'running', ...blank }
  const stop = new AbortController()
  const signal = AbortSignal.any([stop.signal, engine.closing])

  async function carryOut() {
    try {
      announce(engine, job)
      job.finding = await work(checkerFor(engine, job, plan, signal))
      job.status = 'ended'
    } catch (error) {
      job.status = signal.aborted ? 'stopped' : 'failed'
      job.error = signal.aborted ? null : toAnabranchError(error).toJSON()
      stop.abort()
    }
    announce(engine, job, { pending: [] })
  }

  const entries = entriesOf(engine)
  const over = [...entries.values()].filter((entry) => entry.job.status !== 'running')
  for (const entry of over.slice(0, -KEPT_JOBS)) entries.delete(entry.job.id)
  // Only the last announcement can fail here, on a full disk, and the job itself already says how it ended.
  entries.set(job.id, { job, stop, settled: carryOut().catch(() => undefined) })
  return { ...job }
}

function entryOf(engine: Engine, id: string): Entry {
  const entry = entriesOf(engine).get(id)
  if (entry) return entry
  throw new AnabranchError('unknown-check', `There is no check job "${headline(id)}".`, {
    hint: 'It was dismissed, or the server has restarted. What it found so far is recorded on the steps.',
    kind: 'not-found',
  })
}

export const checkJob = (engine: Engine, id: string): CheckJob => ({ ...entryOf(engine, id).job })

export const checkJobsOf = (engine: Engine, run: RunId): CheckJob[] =>
  [...entriesOf(engine).values()].flatMap(({ job }) => (job.run === run ? [{ ...job }] : []))

export async function stopCheckJob(engine: Engine, id: string): Promise<CheckJob> {
  const { job, stop, settled } = entryOf(engine, id)
  stop.abort()
  await settled
  return { ...job }
}

export async function forgetCheckJob(engine: Engine, id: string): Promise<void> {
  const job = await stopCheckJob(engine, id)
  entriesOf(engine).delete(id)
  announce(engine, job)
}
