import { AnabranchError, type BranchId, type BranchRecord, isActive } from '@anabranch/core'
import type { OperationRecord } from '@anabranch/store'
import { enqueue } from '../branches/control.ts'
import { manualStepOf } from '../branches/manual-step.ts'
import type { Kernel } from '../kernel/kernel.ts'
import type { Records } from '../record/records.ts'
import { liveMoves, movedSince, toggleOperation } from './moves.ts'

/** A fork's own work is part of forking. What a person added to it afterwards is not. */
function wasTakenFurther(records: Records, branch: BranchRecord): boolean {
  const { history, store } = records
  const own = history
    .path(branch.head)
    .slice(branch.forkedFrom ? store.steps.get(branch.forkedFrom).depth : 0)
  const byPerson = own.map(({ record }) => record).filter(({ detail }) => detail.origin === 'person')
  const prompts = byPerson.filter(({ kind }) => kind === 'prompt').length + branch.inbox.length
  const madeWith = manualStepOf(records, branch)
  const edited = byPerson.some(({ id, kind }) => kind === 'edit' && id !== madeWith?.id)
  return edited || prompts > (branch.instruction ? 1 : 0) || byPerson.some(({ kind }) => kind === 'merge')
}

/** The forks, and the branches that their agents made. */
function familyOf(records: Records, operation: OperationRecord): BranchRecord[] {
  const family = new Map(liveMoves(records, operation).map(({ branch }) => [branch.id, branch]))
  for (const member of family.values()) {
    if (wasTakenFurther(records, member)) throw movedSince(operation, member, 'has been taken further since')
    for (const child of records.store.branches.childrenOf(member)) {
      if (child.hidden) continue
      if (child.origin === 'person' || child.origin === 'script')
        throw movedSince(operation, member, 'has been forked since')
      family.set(child.id, child)
    }
  }
  return [...family.values()]
}

/** Stops the forks and hides them. Their steps and their spend stay. */
export async function undoFork(kernel: Kernel, operation: OperationRecord): Promise<OperationRecord> {
  const stopped = new Set<BranchId>()
  let family = familyOf(kernel, operation)
  // An agent may fork once more while it is being stopped.
  for (
    ;
    family.some((member) => isActive(member) && !stopped.has(member.id));
    family = familyOf(kernel, operation)
  ) {
    const running = family.filter(isActive).map(({ id }) => id)
    for (const id of running) stopped.add(id)
    await Promise.all(running.map((id) => kernel.scheduler.stop(id)))
  }
  const moves = family.map(({ id }) => ({ branch: id, from: { hidden: true }, to: { hidden: false } }))
  return toggleOperation(kernel, { ...operation, moves, data: [...stopped] })
}

/** Operations can be redone in any order, but a fork cannot be shown while the branch that it left is not. */
function checkParentsShown(records: Records, operation: OperationRecord) {
  const parents = new Set(liveMoves(records, operation).map(({ branch }) => branch.parent))
  const first = records.store.operations
    .stack({ run: operation.run }, true)
    .find(
      ({ id, moves }) =>
        id !== operation.id && moves.some(({ branch, from }) => from.hidden && parents.has(branch)),
    )
  if (!first) return
  throw new AnabranchError('moved-since', `Cannot redo "${operation.label}": its parent branch is undone.`, {
    hint: `First redo "${first.label}", which is operation ${first.id}.`,
    kind: 'conflict',
  })
}

/** Shows the forks again. Those that the undo stopped go on. */
export function redoFork(kernel: Kernel, operation: OperationRecord): OperationRecord {
  checkParentsShown(kernel, operation)
  return kernel.store.transaction(() => {
    const redone = toggleOperation(kernel, { ...operation, data: null })
    for (const id of operation.data as BranchId[])
      if (kernel.store.branches.find(id)?.status === 'stopped') enqueue(kernel, id)
    return redone
  })
}
