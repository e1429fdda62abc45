import type { Hash, ObjectStore } from '@anabranch/core'
import type { Kernel } from '@anabranch/graph'
import { type MergeOptions, mergeTrees } from '@anabranch/merge'
import { changedFiles, editTree } from '@anabranch/trees'
import type { TreeChange } from '@anabranch/workspace'

/** A three-way merge whose sides have the names that `--prefer` takes. */
export function mergeSides(
  kernel: Kernel,
  objects: ObjectStore,
  { base, folder, branch }: { base: Hash; folder: Hash; branch: Hash },
  options: Pick<MergeOptions, 'prefer' | 'byLine' | 'areSeparate'> = {},
) {
  const sides = [
    { id: 'folder', tree: folder },
    { id: 'branch', tree: branch },
  ] as const
  return mergeTrees(objects, base, sides, { ...options, signal: kernel.closing })
}

/** Merges a commit's change, whose side is `folder`, into a tree, whose side is `branch`. */
export async function mergeChange(
  kernel: Kernel,
  objects: ObjectStore,
  tree: Hash,
  change: TreeChange,
  options: Pick<MergeOptions, 'prefer' | 'byLine'>,
) {
  const changes = await changedFiles(objects, change.before, change.after)
  const withSide = (side: 'before' | 'after') =>
    editTree(
      objects,
      tree,
      changes.map((each) => [each.path, each[side]]),
    )
  const sides = [
    { id: 'branch', tree },
    { id: 'folder', tree: withSide('after') },
  ] as const
  return mergeTrees(objects, withSide('before'), sides, { ...options, signal: kernel.closing })
}
