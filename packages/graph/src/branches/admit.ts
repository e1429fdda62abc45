import { checkVariables } from '@anabranch/commands'
import { openCalls } from '@anabranch/conversation'
import {
  AnabranchError,
  type BranchRecord,
  type Hash,
  type Origin,
  type ResumeRequest,
  type RunId,
  type StepRecord,
} from '@anabranch/core'
import { environmentOf, type Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import { checkBudget } from '../record/budgets.ts'
import { LIMITS } from '../record/limits.ts'
import type { Records } from '../record/records.ts'
import { runOf } from '../record/resolve.ts'
import type { ForkGroup } from './create.ts'
import { rememberOptions } from './remember.ts'

interface Admission {
  run: RunId
  /** Whose budget the work falls under, and whose forks the new branches are numbered as. */
  parent: BranchRecord | undefined
  /** The settings that they inherit. */
  settings: Hash
  origin: Origin
  /** How many branches it adds: by default one, and none for a branch that goes on. */
  count?: number
  /** The branch whose caller's environment counts if the request has none. By default, the parent. */
  caller?: Pick<BranchRecord, 'id'>
}

/** Checks limits and budget, and lets the driver refuse, before any work starts. */
export async function admitGroup(
  kernel: Kernel,
  { run, parent, settings, origin, count = 1, caller = parent }: Admission,
  request: ResumeRequest,
): Promise<ForkGroup> {
  const record = runOf(kernel, run)
  if (count > 0) checkRoom(kernel, run, count)
  if (count > 0) checkBudget(kernel, record, parent)
  const usual = environmentOf(kernel, caller)
  const sent = request.environment ?? usual
  // A caller that lacks a variable does not take it away from the branch.
  const environment = usual.variables
    ? { ...sent, variables: { ...usual.variables, ...sent.variables } }
    : sent
  checkVariables(request.options?.env, environment)
  const inherited = kernel.history.settings(settings)
  const admitted = await kernel.driver.admit({
    run: record,
    hide: [
      ...optionsOf(kernel, parent ?? { run, options: {} }, record).hide,
      ...(request.options?.hide ?? []),
    ],
    inherited,
    selection: request,
    environment,
  })
  rememberOptions(kernel, record, request.options)
  return {
    parent,
    origin,
    environment,
    settings: admitted === inherited ? settings : kernel.store.objects.writeJson(admitted),
  }
}

export function checkCount(count: number) {
  if (count <= LIMITS.forksPerCall) return
  const message = `One call can make ${LIMITS.forksPerCall} forks, not ${count}.`
  throw new AnabranchError('too-many-forks', message, { hint: 'Ask for fewer at a time.', kind: 'too-large' })
}

export function checkRoom(records: Records, run: RunId, count: number) {
  checkCount(count)
  if (records.store.branches.countVisible(run) + count > LIMITS.branchesPerRun) {
    throw new AnabranchError('too-many-branches', `A run can hold ${LIMITS.branchesPerRun} branches.`, {
      hint: 'Delete some, or start a new run.',
      kind: 'too-large',
    })
  }
}

/** Without a new instruction, there must be a call to run or a turn for the model to answer. */
export function checkResumable(records: Records, step: StepRecord) {
  const isAnswer = step.kind === 'reply' && openCalls(records.history.at(step.id)).length === 0
  if (!step.detail.final && !isAnswer) return
  throw new AnabranchError(
    'instruction-needed',
    `The turn ended at "${step.name}", so there is nothing to go on with.`,
    {
      hint: 'Give a prompt, or pick an earlier step.',
    },
  )
}
