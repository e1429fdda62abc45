import { AnabranchError, type Operation, type OperationScope } from '@anabranch/core'
import type { OperationRecord } from '@anabranch/store'
import { queues } from '@anabranch/workspace'
import { reverseApply } from '../apply/index.ts'
import { type Engine, perEngine } from '../engine.ts'
import { resolveRun } from '../record/resolve.ts'
import { redoFork, undoFork } from './forks.ts'
import { checkUnmoved, turnOver } from './moves.ts'

type Stack = Exclude<OperationScope, { operation: number }>

const LISTED = 50

const viewOperation = ({ moves: _moves, data: _data, ...operation }: OperationRecord): Operation => operation

/** From the top, without those whose branches have all been deleted. */
function stackOf(engine: Engine, scope: Stack, undone: boolean, all = false): OperationRecord[] {
  const { operations, branches } = engine.store
  return operations
    .stack(
      'run' in scope ? { run: resolveRun(engine, scope.run).id } : scope,
      undone,
      all ? undefined : LISTED,
    )
    .filter(({ moves }) => moves.length === 0 || moves.some(({ branch }) => branches.find(branch)))
}

export const listOperations = (engine: Engine, scope: Stack, all = false) => ({
  undo: stackOf(engine, scope, false, all).map(viewOperation),
  redo: stackOf(engine, scope, true, all).map(viewOperation),
})

function findOperation(engine: Engine, scope: OperationScope, undone: boolean): OperationRecord {
  const verb = undone ? 'redo' : 'undo'
  const named = 'operation' in scope
  const found = named ? engine.store.operations.find(scope.operation) : stackOf(engine, scope, undone)[0]
  if (found?.undone === undone) return found
  const what = named ? `no operation ${scope.operation}` : 'nothing'
  throw new AnabranchError(`nothing-to-${verb}`, `There is ${what} to ${verb}.`, {
    hint: 'Merges, forks, archiving, applying and edits in an opened folder can be undone. List them with `anabranch operations`.',
    kind: 'not-found',
  })
}

async function reverse(engine: Engine, operation: OperationRecord): Promise<void> {
  const { kind, undone, moves } = operation
  if (kind === 'apply') {
    const finish = () => void turnOver(engine, operation)
    return reverseApply(engine, operation, finish)
  }
  if (kind === 'fork') return void (await (undone ? redoFork : undoFork)(engine, operation))
  const move = () => {
    checkUnmoved(engine, operation)
    turnOver(engine, operation)
  }
  const moved = moves.find(({ to }) => to.head)
  if (!moved) return move()
  // Refusing first spares the wait for a running branch. Waiting then keeps clear of a merge that is landing.
  checkUnmoved(engine, operation)
  await engine.loops.atRest(moved.branch, move)
}

const turnsOf = perEngine(queues)

/** One at a time, so that two quick undos take back two operations. */
function inTurn(engine: Engine, scope: OperationScope, undone: boolean): Promise<Operation> {
  return turnsOf(engine)('undo', async () => {
    const operation = findOperation(engine, scope, undone)
    await reverse(engine, operation)
    return viewOperation({ ...operation, undone: !undone })
  })
}

export const undoOperation = (engine: Engine, scope: OperationScope) => inTurn(engine, scope, false)
export const redoOperation = (engine: Engine, scope: OperationScope) => inTurn(engine, scope, true)
