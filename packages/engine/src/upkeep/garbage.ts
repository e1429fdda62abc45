import { AnabranchError, type Hash } from '@anabranch/core'
import type { Store } from '@anabranch/store'
import { readListing } from '@anabranch/trees'
import { imagesInContent, listingIfAny, reachTree } from './references.ts'

/** The objects that no row needs, newest first. `trees` are kept too. */
export function findGarbage(store: Store, trees: readonly Hash[]): Hash[] {
  const { objects } = store
  const reached = new Set<Hash>()
  const opened = new Set<Hash>()
  const reach = (tree: Hash) =>
    reachTree(objects, (each) => readListing(objects, each), tree, reached, opened)

  for (const id of store.upkeep.runIds()) {
    const run = store.runs.find(id)
    try {
      if (run) reach(run.start.tree)
      for (const branch of store.branches.ofRun(id)) reached.add(branch.settings)
      for (const step of store.steps.ofRun(id)) {
        reach(step.tree)
        for (const hash of [step.content, step.settings, ...imagesInContent(objects, step.content)])
          reached.add(hash)
      }
    } catch (cause) {
      if (!(cause instanceof AnabranchError)) throw cause
      // A run that is half deleted or half imported may lack objects.
      if (run?.hidden) return []
      throw new AnabranchError(
        'damaged-store',
        `Run ${id} is damaged, so what it needs is not known. ${cause.message}`,
        {
          hint: 'Nothing was removed. Run `anabranch verify --repair`, restore a backup, or delete that run.',
          kind: 'conflict',
          cause,
        },
      )
    }
  }
  for (const hash of [...trees, ...store.upkeep.mentionedHashes()]) {
    reachTree(objects, (each) => listingIfAny(objects, each), hash, reached, opened)
  }
  return store.upkeep.objectHashes().filter((hash) => !reached.has(hash))
}
