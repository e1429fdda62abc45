import type { Hash, ObjectStore } from '@anabranch/core'
import { type MergeOptions, mergeTrees } from '@anabranch/merge'
import type { Engine } from '../engine.ts'

/** A three-way merge whose sides have the names that `--prefer` takes. */
export function mergeSides(
  engine: Engine,
  objects: ObjectStore,
  { base, folder, branch }: { base: Hash; folder: Hash; branch: Hash },
  options: Pick<MergeOptions, 'prefer' | 'areSeparate'> = {},
) {
  const sides = [
    { id: 'folder', tree: folder },
    { id: 'branch', tree: branch },
  ] as const
  return mergeTrees(objects, base, sides, { ...options, signal: engine.closing })
}
