import {
  type Approval,
  type BranchId,
  type BranchRecord,
  hasFiles,
  isActive,
  type Result,
  toAnabranchError,
} from '@anabranch/core'
import { isAllowed } from '../branches/approvals.ts'
import { conclude, endedBy } from '../checks/conclude.ts'
import type { Kernel } from '../kernel/kernel.ts'
import type { LoopContext } from '../kernel/scheduler.ts'
import { countBranchChanges, scopeOf } from '../record/branch-info.ts'
import { BudgetError } from '../record/budgets.ts'
import { hasOwnApproval, mayReadInbox } from '../record/children.ts'
import type { Records } from '../record/records.ts'
import { noFilesAt } from '../record/resolve.ts'
import { appendStep } from '../steps/append.ts'
import { newOptionsStep, promptStep } from '../steps/prompt.ts'
import { openHandle } from './handle.ts'

/** How a branch's loop ends. */
type Outcome =
  | { transition: 'end'; result: Result }
  | { transition: 'wait'; approval: Approval }
  | { transition: 'stop' | 'interrupt' }

/** A branch's loop: has the driver work, judges the result, and records how the branch ended up. */
export async function workBranch(kernel: Kernel, id: BranchId, context: LoopContext): Promise<void> {
  const { branches } = kernel.store
  const startedAt = Date.now()
  try {
    if (!isActive(branches.get(id))) return
    for (;;) {
      const { outcome, aborted } = await work(kernel, id, context).then(
        (outcome) => ({ outcome, aborted: false }),
        (error: unknown) => ({ outcome: outcomeOf(kernel, error, context.signal), aborted: true }),
      )
      const changes = await changesOf(kernel, branches.get(id))
      const branch = branches.get(id)
      if (!aborted && !context.signal.aborted && shouldContinue(kernel, branch, outcome)) continue
      const { transition, ...fields } = outcome
      const activeMs = branch.activeMs + Date.now() - startedAt
      kernel.writer.transition(id, transition, { ...fields, changes, activeMs })
      kernel.events.clear(branch)
      break
    }
  } catch (error) {
    // The store cannot be written, so no event can be recorded. Clients are told to reload instead.
    kernel.writer.endUnsaved(id, endedBy('failed', toAnabranchError(error)))
    kernel.events.reset(id)
  }
  await release(kernel, id)
}

async function work(kernel: Kernel, id: BranchId, { signal, runLockedTasks }: LoopContext): Promise<Outcome> {
  signal.throwIfAborted()
  const started = kernel.writer.transition(id, 'start')
  // Keeps garbage collection from the objects of the step being made. It is renewed once a step names them.
  let endHold = kernel.store.inUse.hold()
  const branch = openHandle(kernel, started, {
    async checkpoint() {
      endHold()
      endHold = kernel.store.inUse.hold()
      // A branch that has ended its turn gets its verdict first, and takes a merge afterwards.
      if (!branch.head().record.detail.final) await runLockedTasks()
      signal.throwIfAborted()
      readInbox(kernel, id)
      const head = branch.head()
      const rulesStep = !head.record.detail.final && newOptionsStep(kernel, branch.record(), head)
      if (rulesStep) appendStep(kernel, id, rulesStep)
    },
  })
  try {
    if (!hasFiles(branch.head().record)) await takeFirstFiles(kernel, started)
    if (!kernel.listeners.has(id)) kernel.driver.prepare?.(branch)
    if (mayReadInbox(kernel, branch.record())) readInbox(kernel, id)
    for (;;) {
      const reason = await (kernel.listeners.get(id) ?? kernel.driver).run(branch, signal)
      signal.throwIfAborted()
      if (reason.type === 'needs-approval') return { transition: 'wait', approval: reason.approval }
      const result = await conclude(kernel, id, signal)
      signal.throwIfAborted()
      if (result) return { transition: 'end', result }
    }
  } catch (error) {
    if (!(error instanceof BudgetError) || signal.aborted) throw error
    return { transition: 'end', result: endedBy('blocked', error) }
  } finally {
    endHold()
  }
}

function outcomeOf(kernel: Kernel, error: unknown, signal: AbortSignal): Outcome {
  if (signal.aborted) return { transition: kernel.closing.aborted ? 'interrupt' : 'stop' }
  return { transition: 'end', result: endedBy('failed', toAnabranchError(error)) }
}

async function takeFirstFiles(kernel: Kernel, branch: BranchRecord) {
  if (!kernel.fileSource) throw noFilesAt(kernel.store.steps.get(branch.head))
  const { draft, settings } = await kernel.fileSource(branch)
  kernel.store.transaction(() => {
    kernel.writer.amend(branch.id, { settings })
    appendStep(kernel, branch.id, draft)
  })
}

/** While the loop was ending, a message came, or the approval that it would wait for was settled. */
function shouldContinue(kernel: Kernel, branch: BranchRecord, outcome: Outcome): boolean {
  if (mayReadInbox(kernel, branch)) return true
  if (outcome.transition !== 'wait') return false
  const { approval } = outcome
  if (hasOwnApproval({ ...branch, approval })) return isAllowed(kernel, branch, approval)
  return !kernel.store.branches.childrenOf(branch).some((child) => child.approval?.call === approval.call)
}

function readInbox(kernel: Kernel, id: BranchId) {
  const { inbox } = kernel.store.branches.get(id)
  if (inbox.length === 0) return
  kernel.store.transaction(() => {
    for (const instruction of inbox) {
      const branch = kernel.store.branches.get(id)
      appendStep(kernel, id, promptStep(kernel, branch, kernel.history.at(branch.head), instruction))
    }
    kernel.writer.amend(id, { inbox: [] })
  })
}

/** Null where the record is too damaged to tell, which the branch's result then says. */
async function changesOf(records: Records, branch: BranchRecord) {
  try {
    return await countBranchChanges(records, branch, records.store.steps.get(branch.head).tree)
  } catch {
    return null
  }
}

/** A directory that cannot be put away now is found again when the kernel next opens. */
async function release(kernel: Kernel, id: BranchId) {
  try {
    const branch = kernel.store.branches.get(id)
    await Promise.all([kernel.driver.release?.(branch), kernel.workspace.release(scopeOf(kernel, branch))])
  } catch (error) {
    console.error(`The files of branch ${id} were not put away: ${toAnabranchError(error).message}`)
  }
}
