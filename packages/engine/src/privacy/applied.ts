import type { RunRecord, StepId } from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { changedFiles } from '@anabranch/trees'

/** The files that a run's applies have added to the folder, unless those were undone. */
export async function addedByApplies({ store }: Records, run: RunRecord): Promise<Set<string>> {
  const added = new Set<string>()
  const treeAt = (head: StepId | undefined) => store.steps.get(head as StepId).tree
  for (const { kind, moves } of store.operations.stack({ run: run.id }, false)) {
    for (const { from, to } of kind === 'apply' ? moves : []) {
      const changes = await changedFiles(store.objects, treeAt(from.head), treeAt(to.head))
      for (const { path, before } of changes) if (!before) added.add(path)
    }
  }
  return added
}
