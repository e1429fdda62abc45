import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  counted,
  isActive,
  type RunId,
} from '@anabranch/core'
import type { Kernel } from '../kernel/kernel.ts'
import { resolveBranch, resolveRun } from '../record/resolve.ts'
import { followHead } from '../steps/follow-head.ts'
import { moveBetween } from './operations.ts'

function checkArchivable(branch: BranchRecord, run: RunId, archived: boolean): void {
  if (branch.run !== run) {
    throw new AnabranchError('other-run', `${branch.label} belongs to another run.`, {
      hint: 'Archive the branches of one run at a time.',
    })
  }
  if (archived && isActive(branch)) {
    throw new AnabranchError(
      'branch-running',
      `${branch.label} is still at work, and would go on out of sight.`,
      {
        hint: 'Stop it first, or wait until it ends.',
        kind: 'conflict',
      },
    )
  }
}

/** Archives or restores all of the branches or none, as one operation. */
export function archiveBranches(
  kernel: Kernel,
  givenRun: string,
  { branches: given, archived }: { branches: readonly string[]; archived: boolean },
): BranchRecord[] {
  const { store } = kernel
  const run = resolveRun(kernel, givenRun).id
  const branches = new Map(given.map((id) => resolveBranch(kernel, id)).map((branch) => [branch.id, branch]))
  for (const branch of branches.values()) checkArchivable(branch, run, archived)

  const changing = [...branches.values()].filter((branch) => branch.archived !== archived)
  const what = changing.length === 1 ? changing[0]?.label : counted(changing.length, 'branch', 'branches')
  store.transaction(() => {
    if (changing.length === 0) return
    const moves = changing.map((branch) => moveBetween(branch, kernel.writer.amend(branch.id, { archived })))
    for (const { id } of changing) followHead(kernel, id, true)
    store.operations.add({
      run,
      kind: 'archive',
      label: `${archived ? 'Archived' : 'Restored'} ${what}`,
      moves,
    })
  })
  return [...branches.keys()].map(store.branches.get)
}

/** Archives a branch that a feature made and no longer needs, unless it is still at work. There is nothing to undo. */
export function putAway({ store, writer }: Kernel, id: BranchId) {
  const branch = store.branches.find(id)
  if (branch && !isActive(branch)) writer.amend(id, { archived: true })
}
