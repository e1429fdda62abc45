import { chmodSync, renameSync, type Stats, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { RunId } from '@anabranch/core'
import { EMPTY_TREE, fileAt } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import { listEntries } from '../disk/copy-entries.ts'
import { ifVisible, namesIn, removeAll, unlock } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import { type Layered, layered } from './layered.ts'
import { layersFolder, type Stack, saveStack } from './stacks.ts'

/** A smaller file is not worth writing again for the next command. */
const EVICTED_BYTES = 16_000

interface Viewer {
  readonly stack: Stack
  readonly view: Layered
  readonly evicted: Set<string>
}

/** Leaves an empty file with the same mode and times. Another layer may have a hard link to the old one. */
function empty({ scratch }: Context, place: string, { mode, atimeMs, mtimeMs }: Stats) {
  const draft = join(scratch, randomName())
  writeFileSync(draft, '')
  chmodSync(draft, mode)
  utimesSync(draft, atimeMs / 1000, mtimeMs / 1000)
  renameSync(draft, place)
}

/**
 * Frees the files of a run's layers that none of its stacks shows, and the content of tracked ones, which the
 * store has. Layers of the stacks that are `inUse` stay as they are.
 */
export async function compactLayers(
  context: Context,
  run: RunId,
  stacks: readonly Stack[],
  inUse: ReadonlySet<string>,
) {
  const viewers = stacks.map((stack) => ({
    stack,
    view: layered(stack.layers),
    evicted: new Set(stack.evicted),
  }))
  const layers = new Map<string, { flat: boolean; viewers: Viewer[] }>()
  for (const viewer of viewers) {
    for (const { root, flat, base } of viewer.stack.layers) {
      if (base || dirname(root) !== layersFolder(context, run)) continue
      if (!layers.has(root)) layers.set(root, { flat, viewers: [] })
      layers.get(root)?.viewers.push(viewer)
    }
  }

  const emptied: [string, Stats][] = []
  for (const [root, { flat, viewers }] of layers) {
    if (viewers.some(({ stack }) => inUse.has(stack.name))) continue
    // The stack that the layer was made for is the likeliest to show its files.
    viewers.sort((a, b) => a.stack.layers.length - b.stack.layers.length)
    const { entries } = await listEntries(root, ifVisible(() => namesIn(root)) ?? [])
    for (const [path, { place, stats }] of entries) {
      if (!stats.isFile()) continue
      await pace()
      const shows = ({ view }: Viewer) => view.find(path)?.layer.root === root
      const isStored = ({ stack: { tree } }: Viewer) => {
        const entry = tree !== EMPTY_TREE && context.objects.has(tree) && fileAt(context.objects, tree, path)
        return entry && !entry.leftOut && entry.size === stats.size
      }
      const first = viewers.find(shows)
      if (!first) {
        unlock(dirname(place))
        await removeAll(place)
      } else if (!flat && stats.size >= EVICTED_BYTES && isStored(first)) {
        const showing = viewers.filter(shows)
        if (!showing.every(isStored)) continue
        for (const { evicted } of showing) evicted.add(path)
        emptied.push([place, stats])
      }
    }
  }

  for (const { stack, evicted } of viewers)
    if (evicted.size > (stack.evicted?.length ?? 0))
      await saveStack(context, run, { ...stack, evicted: [...evicted] })
  for (const [place, stats] of emptied) {
    await pace()
    unlock(dirname(place))
    empty(context, place, stats)
  }
}
