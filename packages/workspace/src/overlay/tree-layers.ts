// A project's tracked files are written to disk once. Later runs and updates put what differs in a layer above.

import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, RunId } from '@anabranch/core'
import { below, changedFiles, EMPTY_TREE, fileAt, parentOf } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import { type ListedFile, listFiles, placeFiles } from '../disk/checkout.ts'
import { tryLink } from '../disk/copy.ts'
import { directoryMaker } from '../disk/entries.ts'
import { collides, type Layer, layered } from '../layers/layered.ts'
import { syncFileSystem } from '../layers/stacks.ts'
import type { StoredOrigin } from '../project/origin.ts'
import {
  addShared,
  claimShared,
  claimsOf,
  loadShared,
  newestShared,
  type SharedLayer,
  seriesOf,
  sharedRoot,
} from '../project/shared.ts'
import { withStatCache } from '../project/snapshots.ts'
import { loadStatCache, modifiedAt } from '../snapshot/stat-cache.ts'
import { writeCatchUp } from './catch-up.ts'

interface SharedTree {
  readonly tree: Hash
  /** None of its files is older than the project's version was then. */
  readonly builtAt: number
}

/** Past either, a new shared layer is made, of hard links where it can be. */
const MAX_DIFFERENCES = 500
const MAX_BYTES = 2_000_000

/** The trees of the shared layers that a run uses. The next run can use those only while the store has them. */
export const sharedTreesOf = (context: Context, run: RunId): Hash[] =>
  claimsOf(context, run).flatMap((name) =>
    name.startsWith('tree-') ? (loadShared<SharedTree>(context, name)?.about.tree ?? []) : [],
  )

/** The paths that must be newer than the project's build output, even where the shared layer has the same content. */
async function editedSince(
  context: Context,
  origin: StoredOrigin,
  tree: Hash,
  time: number,
): Promise<string[] | null> {
  if (origin.folder === null) return []
  const cache = await withStatCache(context, origin.folder, loadStatCache)
  if (cache.size === 0) return null
  const paths = (await changedFiles(context.objects, origin.tree, tree)).map(({ path }) => path)
  for (const [directory, { stamps }] of cache) {
    await pace()
    for (const [name, stamp] of stamps) if (modifiedAt(stamp) >= time) paths.push(below(directory, name))
  }
  return paths
}

/** How a tree differs from a shared layer. `stale` are files that it has, but with too old a time. */
async function compare(
  context: Context,
  { about }: SharedLayer<SharedTree>,
  origin: StoredOrigin,
  tree: Hash,
) {
  const { objects } = context
  const isKnown = (hash: Hash) => hash === EMPTY_TREE || objects.has(hash)
  const edited =
    isKnown(about.tree) && isKnown(origin.tree) && (await editedSince(context, origin, tree, about.builtAt))
  if (!edited) return null
  const changes = await changedFiles(objects, about.tree, tree)
  const paths = new Set(changes.map(({ path }) => path))
  const stale: ListedFile[] = []
  for (const path of edited) {
    await pace()
    const entry = paths.has(path) ? null : fileAt(objects, tree, path)
    if (!entry || entry.leftOut) continue
    paths.add(path)
    stale.push([path, entry])
  }
  const written = [...changes.flatMap(({ after }) => after ?? []), ...stale.map(([, entry]) => entry)]
  const isSmall =
    paths.size <= MAX_DIFFERENCES && written.reduce((sum, { size }) => sum + size, 0) <= MAX_BYTES
  return { changes, stale, paths, isSmall }
}

/** `onWritten` gets the layers once their files are there, and works while the disk is synced. */
export async function treeLayers(
  context: Context,
  { run, origin, tree }: { run: RunId; origin: StoredOrigin; tree: Hash },
  ignored: readonly Layer[],
  folder: string,
  onWritten: (layers: readonly Layer[]) => Promise<void>,
): Promise<Layer[]> {
  const { objects } = context
  const series = seriesOf('tree', origin.folder ?? run)
  const about = { tree, builtAt: Date.now() }
  const shared = newestShared<SharedTree>(context, series)
  const differences = shared && (await compare(context, shared, origin, tree))
  const beneath = layered(ignored)
  // Hiding a file of the shared layer would also hide an ignored one at its path.
  const fits =
    differences?.isSmall && !differences.changes.some(({ path, before }) => before && collides(beneath, path))
  if (shared && fits && claimShared(context, run, shared.name)) {
    const layers = [{ root: shared.root, opaque: [] }]
    if (differences.paths.size > 0) {
      const root = join(folder, 'catch-up')
      await writeCatchUp(objects, { tree: shared.about.tree, layers: [...ignored, ...layers] }, tree, root)
      await placeFiles(objects, root, differences.stale)
      layers.push({ root, opaque: [] })
    }
    await onWritten(layers)
    return layers
  }

  const name = await addShared(context, run, { series, about }, async (root) => {
    const makeDirectory = directoryMaker(root)
    const unlinked: ListedFile[] = []
    for (const [path, entry] of await listFiles(objects, tree)) {
      await pace()
      const isSame =
        shared && differences && !entry.leftOut && entry.type !== 'symlink' && !differences.paths.has(path)
      if (isSame) makeDirectory(parentOf(path))
      if (!isSame || !tryLink(join(shared.root, path), join(root, path))) unlinked.push([path, entry])
    }
    await placeFiles(objects, root, unlinked)
    await Promise.all([syncFileSystem(root), onWritten([{ root, opaque: [] }])])
  })
  return [{ root: sharedRoot(context, name), opaque: [] }]
}
