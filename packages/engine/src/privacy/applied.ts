import type { RunRecord, StepId } from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { changedFiles } from '@anabranch/trees'
import { LRUCache } from 'lru-cache'

/** What each apply added, by the step that it made. Every preview asks about all of them. */
const addedIn = new LRUCache<string, string[]>({ max: 10_000 })

/** The files that a run's applies have added to the folder, unless those were undone. */
export async function addedByApplies({ store }: Records, run: RunRecord): Promise<Set<string>> {
  const added = new Set<string>()
  const treeAt = (head: StepId | undefined) => store.steps.get(head as StepId).tree
  for (const { kind, moves } of store.operations.stack({ run: run.id }, false)) {
    for (const { from, to } of kind === 'apply' ? moves : []) {
      let paths = addedIn.get(`${to.head}`)
      if (!paths) {
        const changes = await changedFiles(store.objects, treeAt(from.head), treeAt(to.head))
        paths = changes.flatMap(({ path, before }) => (before ? [] : path))
        addedIn.set(`${to.head}`, paths)
      }
      for (const path of paths) added.add(path)
    }
  }
  return added
}
