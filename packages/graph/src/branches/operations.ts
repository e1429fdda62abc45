import { type BranchRecord, headline } from '@anabranch/core'
import type { Move, Pointers } from '@anabranch/store'
import type { Records } from '../record/records.ts'

const POINTERS = ['head', 'status', 'approval', 'inFlight', 'changes', 'archived', 'hidden'] as const

/** The pointers that differ between two states of one branch. */
export function moveBetween(before: BranchRecord, after: BranchRecord): Move {
  const moved = POINTERS.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]))
  const pointersOf = (branch: BranchRecord): Pointers =>
    Object.fromEntries(moved.map((name) => [name, branch[name]]))
  return { branch: before.id, from: pointersOf(before), to: pointersOf(after) }
}

export function recordFork(records: Records, forks: readonly BranchRecord[]): void {
  const [first] = forks
  if (!first) return
  const what = forks.length === 1 ? headline(first.label, 40) : `${forks.length} branches`
  const from = first.forkedFrom && records.store.steps.get(first.forkedFrom)
  records.store.operations.add({
    run: first.run,
    kind: 'fork',
    label: from ? `Forked ${what} from step ${from.depth}` : `Started ${what}`,
    before: first.forkedFrom,
    moves: forks.map(({ id }) => ({ branch: id, from: { hidden: true }, to: { hidden: false } })),
  })
}
