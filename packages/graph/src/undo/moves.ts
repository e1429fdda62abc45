import { AnabranchError, type BranchRecord, isActive } from '@anabranch/core'
import type { OperationRecord } from '@anabranch/store'
import type { Kernel } from '../kernel/kernel.ts'
import { nameOf } from '../merge/sides.ts'
import type { Records } from '../record/records.ts'
import { followHead } from '../steps/follow-head.ts'

const EARLIER_ONES = 'Earlier operations can still be undone: `anabranch operations` lists them.'

export function movedSince({ label, undone, before }: OperationRecord, branch: BranchRecord, what: string) {
  const fork = before
    ? `Fork from before it instead: \`anabranch fork ${before} PROMPT\`.`
    : 'Archive the branch instead.'
  return new AnabranchError(
    'moved-since',
    `Cannot ${undone ? 'redo' : 'undo'} "${label}": ${nameOf(branch)} ${what}.`,
    {
      hint: undone ? 'Do it again as a new action.' : `${fork} ${EARLIER_ONES}`,
      kind: 'conflict',
    },
  )
}

/** A branch that was deleted since has nothing to move. */
export const liveMoves = ({ store }: Records, { moves }: OperationRecord) =>
  moves.flatMap((move) => {
    const branch = store.branches.find(move.branch)
    return branch ? [{ move, branch }] : []
  })

/** Refuses unless every branch is where the operation, or its undo, left it. */
export function checkUnmoved(records: Records, operation: OperationRecord) {
  for (const { move, branch } of liveMoves(records, operation)) {
    const [left, next] = operation.undone ? [move.from, move.to] : [move.to, move.from]
    if (left.head && left.head !== branch.head) throw movedSince(operation, branch, 'has gone on since')
    if (isActive(branch) && (next.head || next.archived)) throw movedSince(operation, branch, 'is running')
    if (next.hidden && records.store.branches.childrenOf(branch).some(({ hidden }) => !hidden))
      throw movedSince(operation, branch, 'has been forked since')
  }
}

/** Moves the pointers back, or forward again, and puts the operation on the other stack. */
export function toggleOperation(kernel: Kernel, operation: OperationRecord): OperationRecord {
  const { store } = kernel
  return store.transaction(() => {
    for (const { move } of liveMoves(kernel, operation)) {
      kernel.writer.restore(move.branch, operation.undone ? move.to : move.from)
      followHead(kernel, move.branch, false)
    }
    const turned = { ...operation, undone: !operation.undone }
    store.operations.update(turned)
    store.events.changed('graph', operation.run)
    store.events.changed('merges', operation.run)
    return turned
  })
}
