import {
  AnabranchError,
  type BisectFinding,
  type BranchRecord,
  type CheckJob,
  type CheckOutcome,
  type CheckOverrides,
  type RunId,
  type StepRecord,
} from '@anabranch/core'
import { type CheckRequest, optionsOf } from '@anabranch/graph'
import type { CompareDeps } from './compare.ts'

type CheckPlan = Omit<CheckRequest, 'signal'> & { repeat: number }
/** Steps with the same files, ignored ones included, share one run. */
export type Checker = (step: StepRecord) => Promise<CheckOutcome>

export interface CheckTask {
  subject: Pick<CheckJob, 'run' | 'kind' | 'branch' | 'pending'>
  plan: CheckPlan
  work(check: Checker): Promise<BisectFinding | null>
}

export function planCheck(
  deps: CompareDeps,
  run: RunId,
  branch: BranchRecord | undefined,
  overrides: CheckOverrides,
): CheckPlan {
  const usual = optionsOf(deps, branch ?? { run, options: {} })
  const { command = usual.check, repeat = usual.repeat, network = usual.network } = overrides
  if (command === null) {
    throw new AnabranchError('no-check', 'There is no check command to run.', {
      hint: 'Give one that exits with 0 when all is well, such as `--check "npm test"`.',
    })
  }
  return {
    command,
    repeat,
    network,
    owner: branch,
    environment: overrides.environment ?? deps.environments.of(branch),
  }
}

export function announce(deps: CompareDeps, job: CheckJob, change: Partial<CheckJob> = {}): void {
  Object.assign(job, change)
  if (!deps.closing.aborted) deps.store.events.changed('checks', job.run)
}

/** Runs the check once per set of files, and records its outcome on every step that asks. */
export function checkerFor(deps: CompareDeps, job: CheckJob, plan: CheckPlan, signal: AbortSignal): Checker {
  const outcomes = new Map<string, Promise<CheckOutcome>>()

  function run(step: StepRecord, files: string): Promise<CheckOutcome> {
    const progress = { task: `${job.id}:${step.id}`, label: 'Checking', total: plan.repeat }
    let done = 0
    const onRun = () => deps.events.progress({ ...progress, done: ++done })
    deps.events.progress({ ...progress, done })
    const outcome = deps.checker.runCheck(step, { ...plan, signal, onRun })
    outcomes.set(files, outcome)
    return outcome
  }

  return async (step) => {
    const files = `${step.tree} ${step.layers}`
    signal.throwIfAborted()
    const known = job.checked.find((each) => each.step === step.id)
    if (known) return known.check
    if (!job.pending.includes(step.id)) announce(deps, job, { pending: [...job.pending, step.id] })
    const shared = outcomes.get(files)
    const check = await (shared ?? run(step, files))
    if (shared) deps.store.checks.add(step, check)
    announce(deps, job, {
      pending: job.pending.filter((id) => id !== step.id),
      checked: [...job.checked, { step: step.id, check }],
    })
    return check
  }
}
