import { chmodSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { below } from '@anabranch/trees'
import { linkOrCopy } from '../disk/copy.ts'
import { layered } from './layered.ts'
import type { StackedLayer } from './stacks.ts'

/** Mounting fails somewhere past 200 layers, and each costs a little. */
const MAX_LAYERS = 32

/** An earlier version did not mark the layers of its base. */
const BASE_LAYERS = 2

/** Shortens a long stack by joining its top layers in a new one at `root`, of hard links. A mount needs `whiteOut` to mark deletions. */
export async function flattenIfLong(
  layers: readonly StackedLayer[],
  root: string,
  whiteOut?: (path: string) => Promise<void>,
): Promise<readonly StackedLayer[]> {
  if (layers.length <= MAX_LAYERS) return layers
  // Earlier joins may hold a whole install, so they are joined again only when there are many.
  const flatCount = layers.findLastIndex(({ flat }) => flat) + 1
  const baseCount = layers.filter(({ base }) => base).length || BASE_LAYERS
  const kept = layers.slice(0, flatCount > MAX_LAYERS / 2 ? baseCount : flatCount)
  const joined = new Set<object>(layers.slice(kept.length))
  const [whole, beneath] = [layered(layers), layered(kept)]
  const opaque: string[] = []
  /** Set last, since a whiteout is a link to an earlier one, which a locked directory would keep out of reach. */
  const modes = new Map<string, number>()

  async function joinDirectory(directory: string) {
    mkdirSync(join(root, directory))
    for (const name of new Set([...whole.names(directory), ...beneath.names(directory)])) {
      await pace()
      const path = below(directory, name)
      const found = whole.find(path)
      if (!found && beneath.find(path)) {
        if (whiteOut) await whiteOut(join(root, path))
        else opaque.push(path)
      }
      if (!found || !joined.has(found.layer)) continue
      if (found.stats.isDirectory()) {
        await joinDirectory(path)
        modes.set(path, found.stats.mode)
      } else linkOrCopy(found.place, join(root, path))
    }
  }

  await joinDirectory('')
  for (const [path, mode] of modes) chmodSync(join(root, path), mode)
  return [...kept, { root, opaque, flat: true }]
}
