import { join } from 'node:path'
import type { Files } from '@anabranch/core'
import { type Context, newScratchFolder } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { nextTick } from '../disk/clock.ts'
import { removeAll } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import { EMPTY_HOME, type Homes, isOnlyScaffolding } from '../layers/homes.ts'
import { layered } from '../layers/layered.ts'
import { type HomeVolume, MISSING_LAYER } from '../layers/runner.ts'
import type { Stack } from '../layers/stacks.ts'
import type { Namespace } from '../sandbox/namespace.ts'
import { copyUpperChanges, findUpperChanges, type UpperStamps } from './changes.ts'
import { mountOverlay, type Overlay } from './mount.ts'
import { layersNaming } from './plans.ts'
import { findOpaque } from './upper.ts'

interface MountedHome {
  readonly mount: Overlay
  readonly folder: string
  /** The stack under the mount, and that of the last snapshot. */
  readonly base: Stack
  stack: Stack
  files: Files
  /** There once the upper layer holds what a snapshot or a sync has too, after which it cannot be frozen. */
  stamps?: UpperStamps
}

/** A checkout's `/tmp` and home, mounted over their frozen layers. */
export function homeOverlay(context: Context, scope: Scope, namespace: Namespace, homes: Homes): HomeVolume {
  const scaffolding = new Set<string>()
  let mounted: MountedHome | undefined

  function current() {
    if (!mounted) throw new Error('Nothing is mounted.')
    return mounted
  }

  /** `save` gets the upper layer before it is removed. */
  async function unmount<T>(save?: () => Promise<T>) {
    if (!mounted) return undefined
    const { mount, folder } = mounted
    mounted = undefined
    mount.unmount()
    return Promise.resolve(save?.()).finally(() => removeAll(folder))
  }

  return {
    scaffolding,
    async show(files) {
      if (mounted && !mounted.stamps && mounted.files.layers === files.layers) return []
      await unmount()
      const found = homes.load(scope.run, files)
      const stack = found ?? EMPTY_HOME
      const folder = newScratchFolder(context)
      const mount = await mountOverlay(namespace, folder, stack.layers)
      mounted = { mount, folder, stack, base: stack, files: found ? files : { ...files, layers: null } }
      return found ? [] : [MISSING_LAYER]
    },
    place: () => ({ root: current().mount.root(), source: current().mount.source }),
    assume(files) {
      current().files = files
      current().stamps ??= new Map()
    },
    async capture(quiet) {
      const state = current()
      const { mount, folder, stack, stamps } = state
      const freezes = quiet && !stamps
      const saved = layered(stack.layers)
      const changes = await findUpperChanges(
        mount,
        saved,
        stamps ?? new Map(),
        freezes ? 0 : await nextTick(folder),
      )
      if (isOnlyScaffolding(changes, scaffolding))
        return async () => ({ files: state.files, notices: [], changes })
      const layer = freezes
        ? { root: mount.upper, opaque: await findOpaque(mount.upper, mount.root(), saved) }
        : (await copyUpperChanges(changes, join(folder, randomName()))).layer
      const save = async () => void Object.assign(state, await homes.add(scope, stack, async () => layer))
      state.stamps = changes.stamps
      return async () => {
        await (freezes ? unmount(save) : save())
        return { files: state.files, notices: [], changes }
      }
    },
    inUse: () => (mounted ? [layersNaming(mounted.base.name, mounted.stack.name)] : []),
    close: () => unmount(),
  }
}
