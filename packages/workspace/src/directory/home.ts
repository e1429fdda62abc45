import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Files } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'
import { type Context, newScratchFolder } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { namesIn, removeAll, removeLeftovers } from '../disk/entries.ts'
import { EMPTY_HOME, type Homes, isOnlyScaffolding } from '../layers/homes.ts'
import { layered } from '../layers/layered.ts'
import { type HomeVolume, MISSING_LAYER } from '../layers/runner.ts'
import { changeFinder } from './changed-since.ts'
import { findChanges, NO_UNTRACKED, showUntracked, writeLayer } from './untracked.ts'

/** A checkout's `/tmp` and home, as a working copy of their stack. */
export function homeDirectory(context: Context, scope: Scope, homes: Homes): HomeVolume {
  const folder = newScratchFolder(context)
  const root = join(folder, 'files')
  const copy = { folder, root, inward: undefined, outward: undefined, untracked: NO_UNTRACKED }
  const finder = changeFinder(folder, root)
  const scaffolding = new Set<string>()
  let stack = EMPTY_HOME
  let shown: Files = { tree: EMPTY_TREE, layers: null }
  let isShown = false

  return {
    scaffolding,
    async show(files, signal) {
      if (isShown && files.layers === shown.layers) return []
      const found = homes.load(scope.run, files)
      isShown = false
      stack = found ?? EMPTY_HOME
      shown = found ? files : { ...files, layers: null }
      await removeAll(root)
      mkdirSync(root, { recursive: true })
      const wanted = { view: layered(stack.layers), tree: EMPTY_TREE, signal }
      copy.untracked = await showUntracked(
        context.objects,
        { ...copy, untracked: NO_UNTRACKED },
        wanted,
        async () => {},
      )
      await finder.restart(copy.untracked.copies.size)
      isShown = true
      return found ? [] : [MISSING_LAYER]
    },
    place: () => ({ root, source: root }),
    assume(files) {
      shown = files
    },
    async capture() {
      const changes = await findChanges(copy, namesIn(root), await finder.take(copy.untracked.copies.size))
      if (!isOnlyScaffolding(changes, scaffolding)) {
        const added = await homes.add(scope, stack, async (top) => {
          const { layer, untracked } = await writeLayer(copy, changes, top)
          copy.untracked = untracked
          return layer
        })
        stack = added.stack
        shown = added.files
      }
      return async () => ({ files: shown, notices: [], changes })
    },
    inUse: () => [`directory:${stack.name}`],
    close() {
      isShown = false
      return removeLeftovers(folder)
    },
  }
}
