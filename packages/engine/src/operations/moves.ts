import { AnabranchError, type BranchRecord, isActive } from '@anabranch/core'
import type { OperationRecord } from '@anabranch/store'
import type { Engine } from '../engine.ts'
import { nameOf } from '../merging/sides.ts'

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
export const liveMoves = ({ store }: Engine, { moves }: OperationRecord) =>
  moves.flatMap((move) => {
    const branch = store.branches.find(move.branch)
    return branch ? [{ move, branch }] : []
  })

/** Refuses unless every branch is where the operation, or its undo, left it. */
export function checkUnmoved(engine: Engine, operation: OperationRecord) {
  for (const { move, branch } of liveMoves(engine, operation)) {
    const [left, next] = operation.undone ? [move.from, move.to] : [move.to, move.from]
    if (left.head && left.head !== branch.head) throw movedSince(operation, branch, 'has gone on since')
    if (isActive(branch) && (next.head || next.archived)) throw movedSince(operation, branch, 'is running')
    if (next.hidden && engine.store.branches.childrenOf(branch).some(({ hidden }) => !hidden))
      throw movedSince(operation, branch, 'has been forked since')
  }
}

/** Moves the pointers back, or forward again, and puts the operation on the other stack. */
export function turnOver(engine: Engine, operation: OperationRecord): OperationRecord {
  const { store } = engine
  return store.transaction(() => {
    for (const { move } of liveMoves(engine, operation))
      store.branches.update(move.branch, operation.undone ? move.to : move.from)
    const turned = { ...operation, undone: !operation.undone }
    store.operations.update(turned)
    store.events.changed('graph', operation.run)
    store.events.changed('merges', operation.run)
    return turned
  })
}
