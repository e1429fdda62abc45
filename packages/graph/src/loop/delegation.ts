import { randomUUID } from 'node:crypto'
import { unlessAborted } from '@anabranch/concurrency'
import type { LoadedStep } from '@anabranch/conversation'
import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  type DelegatedTask,
  type Environment,
  type Hash,
  type Instruction,
  isActive,
  type Origin,
  type StepRecord,
} from '@anabranch/core'
import { admitGroup } from '../branches/admit.ts'
import { isAllowed } from '../branches/approvals.ts'
import { enqueue, sendToBranch } from '../branches/control.ts'
import { type BranchPlan, createFork, createFresh, type ForkGroup, startLoops } from '../branches/create.ts'
import { retryBranch } from '../branches/fork.ts'
import { composeInstruction } from '../branches/instruction.ts'
import { ApprovalNeeded, type Delegation } from '../kernel/driver.ts'
import { environmentOf, type Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import { madeByCall } from '../record/children.ts'
import { LIMITS } from '../record/limits.ts'
import type { Records } from '../record/records.ts'
import { runOf } from '../record/resolve.ts'

interface DelegationRequest {
  readonly parent: BranchRecord
  /** The step that forks start from, and whose files fresh agents get. */
  readonly from: StepRecord
  readonly settings: Hash
  /** Finds the children again. For an agent it is the id of its call. */
  readonly key: string
  readonly origin: Origin
  readonly environment: Environment
  readonly signal: AbortSignal
}

function createDelegation(kernel: Kernel, request: DelegationRequest, wait: Delegation['wait']): Delegation {
  const { parent, origin, environment, key, signal } = request
  const { store } = kernel

  async function plansFor(tasks: readonly DelegatedTask[], delegated: boolean) {
    const plans: (BranchPlan & { instruction: Instruction })[] = []
    for (const { prompt, label, ...options } of tasks) {
      const instruction = await composeInstruction(kernel, parent.run, { origin, prompt, options, delegated })
      plans.push({ instruction, label, options })
    }
    return plans
  }

  /** The children must be made before anything else is awaited, or the limits may no longer hold. */
  async function admitChildren(count: number, settings = request.settings): Promise<ForkGroup> {
    const group = await admitGroup(
      kernel,
      { run: parent.run, parent, settings, origin, count },
      { environment },
    )
    signal.throwIfAborted()
    if (origin === 'agent') checkAgentLimits(kernel, parent, count)
    return { ...group, call: key }
  }

  return {
    wait,
    made: () => madeByCall(kernel, parent, key),
    async validate(tasks, more) {
      await plansFor(tasks, true)
      await admitChildren(tasks.length + more)
    },
    async fork(tasks, child) {
      const from = child && store.steps.get(child.head)
      const plans = await plansFor(tasks, true)
      const group = await admitChildren(plans.length, from?.settings)
      const create = () => plans.map((plan) => createFork(kernel, from ?? request.from, group, plan))
      return startLoops(kernel, store.transaction(create))
    },
    async spawn(tasks) {
      const plans = await plansFor(tasks, false)
      const group = await admitChildren(plans.length)
      const run = runOf(kernel, parent.run)
      const create = () => plans.map((plan) => createFresh(kernel, run, request.from, group, plan))
      return startLoops(kernel, store.transaction(create))
    },
    retry(child) {
      checkAgentLimits(kernel, parent, 1)
      return retryBranch(kernel, child.id, { environment })
    },
    send: (child, prompt) => sendToBranch(kernel, child.id, { prompt, environment }, origin),
    countMessages({ id }) {
      const { head, inbox } = store.branches.get(id)
      const isMessage = ({ record }: LoadedStep) => record.branch === id && record.detail.origin === origin
      return kernel.history.path(head).filter(isMessage).length + inbox.length
    },
  }
}

/** For an agent's own call. The agent waits with its children, and passes their approvals on. */
export function delegateCall(
  kernel: Kernel,
  parent: BranchRecord,
  from: StepRecord,
  key: string,
  signal: AbortSignal,
) {
  const environment = environmentOf(kernel, parent)
  // Otherwise a stopped child was stopped on its own, and stays so.
  const resumesStopped = kernel.resumedFromStop.delete(parent.id)

  function resume(id: BranchId) {
    let child = kernel.store.branches.get(id)
    if (child.hidden || child.status === 'ended') return
    if (optionsOf(kernel, parent).autoApprove && !optionsOf(kernel, child).autoApprove)
      child = kernel.writer.amend(id, { options: { ...child.options, autoApprove: true } })
    const allowed = child.approval && isAllowed(kernel, child, child.approval)
    if (allowed || child.status === 'interrupted' || (child.status === 'stopped' && resumesStopped)) {
      kernel.environments.set(id, environment)
      enqueue(kernel, id)
    }
  }

  const request = { parent, from, key, signal, environment, settings: parent.settings }
  return createDelegation(kernel, { ...request, origin: 'agent' }, async (children) => {
    // A stop that came while a child was being started has not reached that child.
    if (signal.aborted) await Promise.all(children.map(({ id }) => kernel.scheduler.stop(id)))
    signal.throwIfAborted()
    for (const { id } of children) resume(id)
    kernel.events.begin(
      parent,
      'delegating',
      `Waiting for ${children.map(({ number }) => number).join(', ')}`,
    )
    const idle = await untilIdle(kernel, children, signal)
    const approval = idle.find((child) => child.approval)?.approval
    if (approval) throw new ApprovalNeeded(approval)
    return idle
  })
}

/** For a person or a script, who answers the children's approvals meanwhile. */
export function delegateRequest(kernel: Kernel, request: Omit<DelegationRequest, 'key' | 'settings'>) {
  const { from, signal } = request
  return createDelegation(
    kernel,
    { ...request, key: randomUUID(), settings: from.settings },
    async (children) => {
      for (;;) {
        const idle = await untilIdle(kernel, children, signal)
        if (!idle.some(({ approval }) => approval)) return idle
        await kernel.events.next(signal)
      }
    },
  )
}

/** What stops a model that would fork for ever. */
function checkAgentLimits({ store: { branches } }: Records, parent: BranchRecord, count: number) {
  let depth = 0
  for (let each: BranchRecord | undefined = parent; each?.origin === 'agent'; depth++)
    each = each.parent ? branches.find(each.parent) : undefined
  if (depth >= LIMITS.agentDepth) {
    const message = `The depth limit is reached: agents can nest ${LIMITS.agentDepth} deep.`
    throw new AnabranchError('depth-limit', message, { hint: 'Do the work yourself.' })
  }
  const left =
    LIMITS.agentsPerRun - branches.ofRun(parent.run).filter(({ origin }) => origin === 'agent').length
  if (count > Math.min(left, LIMITS.agentsPerCall)) {
    const limits = `${LIMITS.agentsPerCall} in one call and ${LIMITS.agentsPerRun} in a run, of which ${left} are left`
    throw new AnabranchError('count-limit', `The count limit is reached: agents can start ${limits}.`, {
      hint: 'Ask for fewer, or do the work yourself.',
    })
  }
}

/** Waits for branches to stop working, without holding anything that they need. */
async function untilIdle({ store, scheduler }: Kernel, given: readonly BranchRecord[], signal: AbortSignal) {
  for (;;) {
    signal.throwIfAborted()
    const branches = given.map(({ id }) => store.branches.get(id))
    const active = branches.filter(isActive)
    if (active.length === 0) return branches
    if (!active.every(({ id }) => scheduler.isBusy(id))) throw new Error('A running child has no loop.')
    await unlessAborted(Promise.all(active.map(({ id }) => scheduler.settled(id))), signal)
  }
}
