import type { BranchId, BranchRecord, BranchStatus, Result, StepId } from '@anabranch/core'
import type { BranchChange, Store } from '@anabranch/store'

/** Every way in which a branch's status changes. */
const TRANSITIONS = {
  enqueue: { from: ['waiting', 'interrupted', 'stopped', 'ended'], to: 'queued' },
  start: { from: ['queued', 'running'], to: 'running' },
  wait: { from: ['running'], to: 'waiting' },
  end: { from: ['queued', 'running'], to: 'ended' },
  stop: { from: ['queued', 'running', 'waiting', 'interrupted'], to: 'stopped' },
  interrupt: { from: ['queued', 'running', 'waiting'], to: 'interrupted' },
} satisfies Record<string, { from: BranchStatus[]; to: BranchStatus }>

type Fields = Omit<BranchChange, 'status' | 'head'>

export type Writer = ReturnType<typeof createWriter>

/** The only code that writes steps and branches. It never leaves this package. */
export function createWriter({ steps, branches, deletion, imports }: Store) {
  function transition(id: BranchId, name: keyof typeof TRANSITIONS, fields: Fields = {}): BranchRecord {
    const { from, to } = TRANSITIONS[name]
    const { status } = branches.get(id)
    if (!from.some((each) => each === status)) throw new Error(`A branch that is ${status} cannot ${name}.`)
    return branches.update(id, { approval: null, ...fields, status: to })
  }

  return {
    transition,
    deletion,
    addStep: steps.add,
    addBranch: branches.add,
    takeNumber: branches.takeNumber,
    reserveNumber: branches.reserveNumber,
    addPastResult: branches.addPastResult,
    moveResult: branches.moveResult,
    takeBackBatch: imports.takeBackBatch,
    /** Changes what has no bearing on the status. */
    amend: (id: BranchId, fields: Omit<Fields, 'result' | 'approval'>) => branches.update(id, fields),
    /** Moves the head to a step just added, in that step's transaction. */
    advance(branch: BranchRecord, head: StepId) {
      // The step has answered the call that was waiting for approval.
      if (branch.status === 'waiting') transition(branch.id, 'stop')
      branches.advance(branch, head)
    },
    /** Puts a branch in a state that was reached before or elsewhere: for undo, redo and import. */
    restore: branches.update,
    /** Ends a branch when the disk takes no write. It shows from memory, and is stored with the next change. */
    endUnsaved: (id: BranchId, result: Result) =>
      branches.setUnsaved(id, { status: 'ended', approval: null, result }),
  }
}
