import type { BranchId, BranchRecord, Files, StepRecord } from '@anabranch/core'
import { headOf } from '@anabranch/graph'
import { type Checkout, type Snapshot, sameFiles } from '@anabranch/workspace'
import type { ManualEdit } from '../edits/edit-step.ts'
import type { TerminalsDeps } from './terminals.ts'

const editOf = (from: Files, { files, notices }: Snapshot): ManualEdit => ({
  files,
  notices,
  ...(files.tree === from.tree
    ? {
        name: () => 'You used a terminal',
        lead: 'The user worked in a terminal. No tracked file changed, but ignored files or data may have.',
      }
    : {
        name: (what) => `You edited ${what} in a terminal`,
        lead: 'The user changed these files in a terminal. Keep their changes:',
      }),
})

/** Records a checkout that was made from `from`, and that no branch owns. Null if nothing changed. */
export async function recordApart(
  deps: TerminalsDeps,
  checkout: Checkout,
  from: StepRecord,
  branch: BranchRecord | undefined,
): Promise<StepRecord | null> {
  const snapshot = await checkout.snapshot()
  if (sameFiles(snapshot.files, from)) return null
  return deps.edits.appendOrFork(from, branch, editOf(from, snapshot))
}

/**
 * Records a branch's own checkout, between two model calls. An edit would answer a call that waits for
 * approval, and an undone branch would hide it. So then it waits, or if this is the `last` chance goes on a fork.
 */
export async function recordOnBranch(
  deps: TerminalsDeps,
  checkout: Checkout,
  id: BranchId,
  last: boolean,
): Promise<StepRecord | null> {
  return deps.scheduler.withLock(id, async () => {
    const branch = deps.store.branches.get(id)
    const head = headOf(deps, id)
    const canAppend = branch.status !== 'waiting' && !branch.hidden
    if (!canAppend && !last) return null
    await checkout.sync(head)
    const snapshot = await checkout.snapshot()
    if (sameFiles(snapshot.files, head)) return null
    const edit = editOf(head, snapshot)
    return canAppend
      ? deps.edits.appendEdit(id, edit)
      : deps.edits.forkForEdit(head, branch.hidden ? undefined : branch, edit)
  })
}
