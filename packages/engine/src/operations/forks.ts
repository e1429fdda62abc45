import { AnabranchError, type BranchId, type BranchRecord, isActive } from '@anabranch/core'
import type { OperationRecord } from '@anabranch/store'
import { wake } from '../branches/control.ts'
import type { Engine } from '../engine.ts'
import { handMadeStepOf } from '../inspect/hand-made.ts'
import { liveMoves, movedSince, turnOver } from './moves.ts'

/** A fork's own work is part of forking. What a person added to it afterwards is not. */
function wasTakenFurther(engine: Engine, branch: BranchRecord): boolean {
  const { history, store } = engine
  const own = history
    .path(branch.head)
    .slice(branch.forkedFrom ? store.steps.get(branch.forkedFrom).depth : 0)
  const byPerson = own.map(({ record }) => record).filter(({ detail }) => detail.origin === 'person')
  const prompts = byPerson.filter(({ kind }) => kind === 'prompt').length + branch.inbox.length
  const madeWith = handMadeStepOf(engine, branch)
  const edited = byPerson.some(({ id, kind }) => kind === 'edit' && id !== madeWith?.id)
  return edited || prompts > (branch.instruction ? 1 : 0) || byPerson.some(({ kind }) => kind === 'merge')
}

/** The forks, and the branches that their agents made. */
function familyOf(engine: Engine, operation: OperationRecord): BranchRecord[] {
  const family = new Map(liveMoves(engine, operation).map(({ branch }) => [branch.id, branch]))
  for (const member of family.values()) {
    if (wasTakenFurther(engine, member)) throw movedSince(operation, member, 'has been taken further since')
    for (const child of engine.store.branches.childrenOf(member)) {
      if (child.hidden) continue
      if (child.origin === 'person' || child.origin === 'script')
        throw movedSince(operation, member, 'has been forked since')
      family.set(child.id, child)
    }
  }
  return [...family.values()]
}

/** Stops the forks and hides them. Their steps and their spend stay. */
export async function undoFork(engine: Engine, operation: OperationRecord): Promise<OperationRecord> {
  const stopped = new Set<BranchId>()
  let family = familyOf(engine, operation)
  // An agent may fork once more while it is being stopped.
  for (
    ;
    family.some((member) => isActive(member) && !stopped.has(member.id));
    family = familyOf(engine, operation)
  ) {
    const running = family.filter(isActive).map(({ id }) => id)
    for (const id of running) stopped.add(id)
    await Promise.all(running.map((id) => engine.loops.stop(id)))
  }
  const moves = family.map(({ id }) => ({ branch: id, from: { hidden: true }, to: { hidden: false } }))
  return turnOver(engine, { ...operation, moves, data: [...stopped] })
}

/** Operations can be redone in any order, but a fork cannot be shown while the branch that it left is not. */
function checkParentsShown(engine: Engine, operation: OperationRecord) {
  const parents = new Set(liveMoves(engine, operation).map(({ branch }) => branch.parent))
  const first = engine.store.operations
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
export function redoFork(engine: Engine, operation: OperationRecord): OperationRecord {
  checkParentsShown(engine, operation)
  return engine.store.transaction(() => {
    const redone = turnOver(engine, { ...operation, data: null })
    for (const id of operation.data as BranchId[])
      if (engine.store.branches.find(id)?.status === 'stopped') wake(engine, id)
    return redone
  })
}
