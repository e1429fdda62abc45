import type { Hash, ObjectStore } from '@anabranch/core'
import type { Kernel } from '@anabranch/graph'
import { type MergeOptions, mergeTrees } from '@anabranch/merge'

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
