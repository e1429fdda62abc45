import { setImmediate as nextTurn } from 'node:timers/promises'
import { AnabranchError, type BranchRecord, isActive, type RunId } from '@anabranch/core'
import type { Kernel } from '../kernel/kernel.ts'
import { noteDeletion } from '../record/deletions.ts'
import type { Records } from '../record/records.ts'
import { resolveBranch, resolveRun } from '../record/resolve.ts'
import { followHead } from '../steps/follow-head.ts'
import { stopBranch } from './control.ts'

function checkNotLast({ store }: Records, branch: BranchRecord): void {
  if (store.branches.ofRun(branch.run).some((other) => other.id !== branch.id && !other.hidden)) return
  throw new AnabranchError('last-branch', `${branch.label} is its run's only branch.`, {
    hint: 'Delete the run instead.',
    kind: 'conflict',
  })
}

/**
 * Takes a branch away for good. Its row and steps stay, hidden: its forks descend from them, merges
 * count them as ancestors, and the run still shows what it spent.
 */
export async function deleteBranch(kernel: Kernel, given: string): Promise<void> {
  const { store } = kernel
  checkNotLast(kernel, resolveBranch(kernel, given))
  const { id } = await stopBranch(kernel, given)
  await kernel.scheduler.withLock(id, () => {
    const branch = resolveBranch(kernel, id)
    checkNotLast(kernel, branch)
    if (isActive(branch)) {
      throw new AnabranchError('branch-running', `${branch.label} was started again meanwhile.`, {
        hint: 'Delete it again if you still want it gone.',
        kind: 'conflict',
      })
    }
    store.transaction(() => {
      for (const merge of store.merges.pending(branch.run)) {
        if (merge.target === id || merge.sources.some((source) => source.branch === id))
          store.merges.remove(merge)
      }
      kernel.writer.deletion.forgetOperationsOn(branch)
      noteDeletion(kernel, branch.run, id)
      kernel.writer.amend(id, { hidden: true, inbox: [] })
      followHead(kernel, id, true)
      store.events.changed('graph', branch.run)
    })
  })
}

export async function deleteRun(kernel: Kernel, given: string): Promise<void> {
  const { id } = resolveRun(kernel, given)
  if (kernel.store.imports.isImporting()) {
    throw new AnabranchError('importing', 'An import is under way, and may be adding to this run.', {
      hint: 'Try again when it has finished.',
      kind: 'conflict',
    })
  }
  kernel.writer.deletion.beginRun(id)
  await removeRun(kernel, id)
}

/** Goes on with the deletions that a crash cut short. */
export async function finishDeletions(kernel: Kernel): Promise<void> {
  for (const run of kernel.writer.deletion.unfinished()) await removeRun(kernel, run)
}

async function removeRun(
  { store, writer, scheduler, workspace, environments, closing }: Kernel,
  run: RunId,
): Promise<void> {
  const stopped = new Set<string>()
  // An agent may fork just before it is stopped.
  for (let left = store.branches.ofRun(run); left.length > 0; ) {
    await Promise.all(left.map(({ id }) => scheduler.stop(id)))
    for (const { id } of left) {
      stopped.add(id)
      environments.delete(id)
    }
    left = store.branches.ofRun(run).filter(({ id }) => !stopped.has(id))
  }
  while (writer.deletion.removeSteps(run)) await nextTurn(undefined, { signal: closing })
  await workspace.remove(run)
  noteDeletion({ store }, run, null)
  writer.deletion.finishRun(run)
}
