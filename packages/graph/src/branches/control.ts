import { compileSchema } from '@anabranch/conversation'
import {
  AnabranchError,
  type BranchId,
  type BranchOptions,
  type BranchRecord,
  type Hash,
  type Instruction,
  isActive,
  type Origin,
  type ResumeRequest,
  type Send,
} from '@anabranch/core'
import type { Kernel } from '../kernel/kernel.ts'
import { childrenOfOpenCall, hasOwnApproval } from '../record/children.ts'
import type { Records } from '../record/records.ts'
import { resolveBranch, runOf } from '../record/resolve.ts'
import { closeOpenCalls } from '../steps/append.ts'
import { admitGroup, checkResumable } from './admit.ts'
import { addOptions, withOptions } from './create.ts'
import { composeInstruction } from './instruction.ts'
import { rememberOptions } from './remember.ts'

/** Continues a branch. One that is running reads the message before its next model call. */
export async function sendToBranch(
  kernel: Kernel,
  given: string,
  request: Send,
  origin: Origin = 'person',
): Promise<BranchRecord> {
  const branch = resolveBranch(kernel, given)
  return resume(kernel, branch, request, await composeInstruction(kernel, branch.run, { ...request, origin }))
}

/** Goes on from the head, after a stop, a restart, a fault or a raised budget. */
export async function resumeBranch(
  kernel: Kernel,
  given: string,
  request: ResumeRequest = {},
): Promise<BranchRecord> {
  const branch = resolveBranch(kernel, given)
  const endedItsTurn = branch.status === 'ended' && !branch.result?.reason && branch.inbox.length === 0
  if (endedItsTurn) checkResumable(kernel, kernel.store.steps.get(branch.head))
  if (request.options?.schema) await compileSchema(request.options.schema)
  return resume(kernel, branch, request)
}

async function resume(
  kernel: Kernel,
  before: BranchRecord,
  request: ResumeRequest,
  message?: Instruction,
): Promise<BranchRecord> {
  const { id } = before
  const { settings, environment } = await admitGroup(kernel, { ...before, parent: before, count: 0 }, request)
  if (kernel.scheduler.isStopping(id)) await kernel.scheduler.settled(id)

  const agentIn = (hash: Hash) => kernel.history.settings(hash).agent
  if (isActive(kernel.store.branches.get(id)) && agentIn(settings) !== agentIn(before.settings)) {
    throw new AnabranchError(
      'branch-running',
      `Branch ${before.number} cannot change its agent while it works.`,
      {
        hint: 'Stop it first, or fork it.',
        kind: 'conflict',
      },
    )
  }

  kernel.environments.set(id, environment)
  const { options, inbox } = kernel.store.branches.get(id)
  return kernel.store.transaction(() => {
    const now = kernel.store.branches.get(id)
    if (message && !isActive(now) && childrenOfOpenCall(kernel, now).length > 0) closeOpenCalls(kernel, id)
    kernel.writer.amend(id, {
      settings,
      options: addOptions(options, request.options),
      inbox: message ? [...inbox, message] : inbox,
    })
    return enqueue(kernel, id)
  })
}

/** Queues a branch that is idle. */
export function enqueue(kernel: Kernel, id: BranchId): BranchRecord {
  const branch = kernel.store.branches.get(id)
  if (isActive(branch)) return branch
  kernel.scheduler.start(id)
  if (branch.status === 'stopped') kernel.resumedFromStop.add(id)
  const parent = parentWaitingFor(kernel, branch)
  if (parent) {
    inheritEnvironment(kernel, id, parent.id)
    enqueue(kernel, parent.id)
  }
  return kernel.writer.transition(id, 'enqueue', { result: null, archived: false })
}

/** After a restart a branch has no key, and goes on with that of the caller whose action resumes it. */
export function inheritEnvironment({ environments }: Kernel, from: BranchId, to: BranchId) {
  const environment = environments.get(from)
  if (environment && !environments.has(to)) environments.set(to, environment)
}

/** An agent that waits for its child's approval must go back to watching when the child moves. */
function parentWaitingFor(records: Records, child: BranchRecord) {
  const parent =
    child.origin === 'agent' && child.parent ? records.store.branches.find(child.parent) : undefined
  return parent?.approval && !hasOwnApproval(parent) ? parent : undefined
}

/** Stops a branch and the forks that agents made under it, and returns once they have stopped. */
export async function stopBranch(kernel: Kernel, given: string): Promise<BranchRecord> {
  const { branches } = kernel.store
  const root = resolveBranch(kernel, given)
  const family = [root]
  for (const member of family)
    family.push(...branches.childrenOf(member).filter(({ origin }) => origin === 'agent'))
  await Promise.all(
    family.map(async ({ id }) => {
      await kernel.scheduler.stop(id)
      if (branches.find(id)?.status === 'waiting') kernel.writer.transition(id, 'stop')
    }),
  )
  const parent = parentWaitingFor(kernel, root)
  // After a restart the parent has no API key, and a request to stop carries none.
  if (parent && kernel.environments.has(parent.id)) enqueue(kernel, parent.id)
  else if (parent) kernel.writer.transition(parent.id, 'interrupt')
  return branches.get(root.id)
}

export async function changeBranch(
  kernel: Kernel,
  given: string,
  change: { label?: string; options?: BranchOptions },
) {
  if (change.options?.schema) await compileSchema(change.options.schema)
  const { id, run, label, options } = resolveBranch(kernel, given)
  rememberOptions(kernel, runOf(kernel, run), change.options)
  return kernel.writer.amend(id, {
    label: change.label ?? label,
    options: withOptions(options, change.options),
  })
}
