import type { FolderSide, Hash, ObjectStore } from '@anabranch/core'
import { type MergeOptions, mergeTrees } from '@anabranch/merge'
import { changedFiles, withChanges } from '@anabranch/trees'
import type { TreeChange } from '@anabranch/workspace'
import type { ApplyDeps } from './feature.ts'

/** A three-way merge whose sides have the names that `--prefer` takes. Its target is `into`. */
export function mergeSides(
  deps: ApplyDeps,
  objects: ObjectStore,
  trees: Record<FolderSide | 'base', Hash>,
  options: Pick<MergeOptions, 'prefer' | 'byLine' | 'areSeparate'> = {},
  into: FolderSide = 'folder',
) {
  const side = (id: FolderSide) => ({ id, tree: trees[id] })
  const sides = [side(into), side(into === 'folder' ? 'branch' : 'folder')] as const
  return mergeTrees(objects, trees.base, sides, { ...options, signal: deps.closing })
}

/** Merges a commit's change, whose side is `folder`, into a tree, whose side is `branch`. */
export async function mergeChange(
  deps: ApplyDeps,
  objects: ObjectStore,
  tree: Hash,
  change: TreeChange,
  options: Pick<MergeOptions, 'prefer' | 'byLine'>,
) {
  const changes = await changedFiles(objects, change.before, change.after)
  const base = withChanges(objects, tree, changes, 'before')
  const folder = withChanges(objects, tree, changes)
  return mergeSides(deps, objects, { base, folder, branch: tree }, options, 'branch')
}
