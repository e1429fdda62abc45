import { chmodSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { linkOrCopy } from '../disk/copy.ts'
import { pace } from '../disk/pace.ts'
import { below } from '../disk/paths.ts'
import { layered } from './layered.ts'
import { type StackedLayer, syncFileSystem } from './stacks.ts'
import { whiteoutMaker } from './whiteouts.ts'

/** Mounting fails somewhere past 200 layers, and each costs a little. */
const MAX_LAYERS = 32

/** Shortens a long stack by joining its top layers in a new one at `root`, of hard links. */
export async function flattenIfLong(
  layers: readonly StackedLayer[],
  root: string,
): Promise<readonly StackedLayer[]> {
  if (layers.length <= MAX_LAYERS) return layers
  // Earlier joins may hold a whole install, so they are joined again only when there are many.
  const flatCount = layers.findLastIndex(({ flat }) => flat) + 1
  const kept = layers.slice(0, flatCount > MAX_LAYERS / 2 ? 1 : flatCount)
  const joined = new Set<object>(layers.slice(kept.length))
  const [whole, beneath] = [layered(layers), layered(kept)]
  const whiteOut = whiteoutMaker()

  async function joinDirectory(directory: string) {
    mkdirSync(join(root, directory))
    for (const name of new Set([...whole.names(directory), ...beneath.names(directory)])) {
      await pace()
      const path = below(directory, name)
      const found = whole.find(path)
      if (!found && beneath.find(path)) await whiteOut(join(root, path))
      if (!found || !joined.has(found.layer)) continue
      if (found.stats.isDirectory()) {
        await joinDirectory(path)
        chmodSync(join(root, path), found.stats.mode)
      } else linkOrCopy(found.place, join(root, path))
    }
  }

  await joinDirectory('')
  await syncFileSystem(root)
  return [...kept, { root, opaque: [], flat: true }]
}
