import { AnabranchError, type Operation, type OperationScope } from '@anabranch/core'
import type { OperationRecord } from '@anabranch/store'
import type { Kernel, UndoHandler } from '../kernel/kernel.ts'
import { deletedSince } from '../record/deletions.ts'
import type { Records } from '../record/records.ts'
import { resolveRun } from '../record/resolve.ts'
import { redoFork, undoFork } from './forks.ts'
import { checkUnmoved, toggleOperation } from './moves.ts'

type Stack = Exclude<OperationScope, { operation: number }>

const LISTED = 50

const viewOperation = ({ moves: _moves, data: _data, ...operation }: OperationRecord): Operation => operation

/** From the top, without those whose branches have all been deleted. */
function stackOf(records: Records, scope: Stack, undone: boolean, all = false): OperationRecord[] {
  const { operations, branches } = records.store
  return operations
    .stack(
      'run' in scope ? { run: resolveRun(records, scope.run).id } : scope,
      undone,
      all ? undefined : LISTED,
    )
    .filter(({ moves }) => moves.length === 0 || moves.some(({ branch }) => branches.find(branch)))
}

export function listOperations(records: Records, scope: Stack, all = false) {
  const undo = stackOf(records, scope, false, all).map(viewOperation)
  const redo = stackOf(records, scope, true, all).map(viewOperation)
  const deleted =
    'run' in scope && deletedSince(records, resolveRun(records, scope.run).id, undo[0]?.createdAt)
  return { undo, redo, ...(deleted && { deleted }) }
}

function findOperation(records: Records, scope: OperationScope, undone: boolean): OperationRecord {
  const verb = undone ? 'redo' : 'undo'
  const named = 'operation' in scope
  const found = named ? records.store.operations.find(scope.operation) : stackOf(records, scope, undone)[0]
  if (found?.undone === undone) return found
  const what = named ? `no operation ${scope.operation}` : 'nothing'
  throw new AnabranchError(`nothing-to-${verb}`, `There is ${what} to ${verb}.`, {
    hint: 'Merges, forks, archiving, applying and edits in an opened folder can be undone. List them with `anabranch operations`.',
    kind: 'not-found',
  })
}

async function reverse(kernel: Kernel, operation: OperationRecord): Promise<void> {
  const { kind, undone, moves } = operation
  const handler = kernel.undoHandlers.get(kind)
  if (handler) return handler(operation, () => void toggleOperation(kernel, operation))
  if (kind === 'fork') return void (await (undone ? redoFork : undoFork)(kernel, operation))
  const move = () => {
    checkUnmoved(kernel, operation)
    toggleOperation(kernel, operation)
  }
  const moved = moves.find(({ to }) => to.head)
  if (!moved) return move()
  // Checked before the lock to fail at once on a running branch, and again under it in case a merge lands.
  checkUnmoved(kernel, operation)
  await kernel.scheduler.withLock(moved.branch, move)
}

function toggle(kernel: Kernel, scope: OperationScope, undone: boolean): Promise<Operation> {
  return kernel.undoInTurn(async () => {
    const operation = findOperation(kernel, scope, undone)
    await reverse(kernel, operation)
    return viewOperation({ ...operation, undone: !undone })
  })
}

export const undoOperation = (kernel: Kernel, scope: OperationScope) => toggle(kernel, scope, false)
export const redoOperation = (kernel: Kernel, scope: OperationScope) => toggle(kernel, scope, true)

/** Returns how to take the handler away. */
export function registerUndo({ undoHandlers }: Kernel, kind: Operation['kind'], handler: UndoHandler) {
  undoHandlers.set(kind, handler)
  return () => void undoHandlers.delete(kind)
}
