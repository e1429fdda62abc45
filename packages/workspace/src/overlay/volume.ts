import { join } from 'node:path'
import type { Files } from '@anabranch/core'
import type { Context } from '../api/context.ts'
import type { Scope, Snapshot } from '../api/types.ts'
import { nextTick } from '../disk/clock.ts'
import { namesIn, removeAll } from '../disk/entries.ts'
import { watchSpace } from '../disk/space.ts'
import { layered } from '../layers/layered.ts'
import { sameFiles } from '../layers/parts.ts'
import type { Captured, ProjectVolume } from '../layers/runner.ts'
import { newStackName, type StackedLayer } from '../layers/stacks.ts'
import { loadOrigin, type StoredOrigin } from '../project/origin.ts'
import type { Namespace } from '../sandbox/namespace.ts'
import { isOnDisk } from '../snapshot/absent.ts'
import { scanFolder } from '../snapshot/scan.ts'
import { copyUpperChanges, findUpperChanges, type UpperStamps } from './changes.ts'
import { mountOverlay, type Overlay } from './mount.ts'
import { layersNaming, type MountPlan, type MountPlans } from './plans.ts'
import { findOpaque, holdsOnlyTracked } from './upper.ts'

interface MountedProject {
  readonly mount: Overlay
  readonly origin: StoredOrigin
  /** What it was asked to show, and the stack under the mount. */
  readonly asked: Files
  readonly base: string
  /** Its stack and layers are those of the last snapshot. */
  plan: MountPlan
  files: Files
  /** There once the upper layer holds what a snapshot or a sync has too, after which it cannot be frozen. */
  stamps?: UpperStamps
}

/** A checkout's project, mounted over its frozen layers. */
export function projectOverlay(
  context: Context,
  scope: Scope,
  namespace: Namespace,
  plans: MountPlans,
): ProjectVolume {
  const { objects, limits } = context
  let mounted: MountedProject | undefined

  function current() {
    if (!mounted) throw new Error('Nothing is mounted.')
    return mounted
  }

  async function close() {
    const last = mounted
    mounted = undefined
    last?.mount.unmount()
    if (last) await removeAll(last.plan.folder)
  }

  /** `top` holds all that differs from the plan's layers. */
  async function scan({ mount, plan, origin, files }: MountedProject, top: string) {
    const beneath = layered(plan.layers)
    const wasOnDisk = (path: string) =>
      path.includes('\uFFFD')
        ? plan.layers.some((layer) => isOnDisk(layer.root, path))
        : beneath.find(path) !== null
    const written = { upper: top, ruleChanges: plan.ruleChanges }
    const space = watchSpace(context.root)
    const request = { root: mount.root(), rules: origin.rules, tracked: files.tree }
    const found = await scanFolder({ objects, limits, written, wasOnDisk, ...request })
    space.check()
    return found
  }

  /** With no process left, the upper layer itself becomes the next layer, and nothing is copied. */
  async function freezeUpper(state: MountedProject): Promise<Snapshot> {
    const { mount, plan, files } = state
    const { upper } = mount
    const { tree, notices, ordinary } = await scan(state, upper)
    const opaque = await findOpaque(upper, mount.root(), layered(plan.layers))
    const top = namesIn(upper).length > 0 ? [{ root: upper, opaque, flat: false }] : []
    const next = { name: newStackName(scope), tree, layers: [...plan.layers, ...top] }
    const plain = ordinary && opaque.length === 0 && plan.ruleChanges.size === 0
    // The tree has all that such a layer does, so the step need not wait for the layer to be durable.
    const dispensable = plain && holdsOnlyTracked(objects, upper, files.tree, tree)
    mounted = undefined
    async function freeze() {
      mount.unmount()
      await plans.freeze(scope.run, plan, next).finally(() => removeAll(plan.folder))
    }
    if (dispensable) plans.saveInBackground(next.name, freeze)
    else await freeze()
    return {
      files: { tree, layers: layersNaming(next.name, ...(dispensable ? [plan.stack.name] : [])) },
      notices,
    }
  }

  async function copyUpper(state: MountedProject): Promise<() => Promise<Captured>> {
    const { mount, plan } = state
    const now = await nextTick(plan.folder)
    const changes = await findUpperChanges(mount, layered(plan.layers), state.stamps ?? new Map(), now)
    state.stamps = changes.stamps
    if (changes.changed.size + changes.removed.length === 0 && plan.layers === plan.stack.layers)
      return async () => ({ files: state.files, notices: [], changes })
    const name = newStackName(scope)
    const copied = await copyUpperChanges(changes, join(plan.folder, name))
    const { tree, notices } = await scan(state, copied.layer.root)
    return async () => {
      const layers: StackedLayer[] = [...plan.layers, copied.layer]
      const stack = await plans.freeze(scope.run, plan, { name, tree, layers })
      state.plan = { ...plan, stack, layers: stack.layers, ruleChanges: new Set() }
      state.files = { tree, layers: layersNaming(name) }
      return { files: state.files, notices: [...notices, ...copied.notices], changes }
    }
  }

  return {
    async show(files, signal) {
      if (
        mounted &&
        !mounted.stamps &&
        [mounted.asked, mounted.files].some((shown) => sameFiles(shown, files))
      )
        return []
      await close()
      const plan = await plans.planFor(scope.run, files, signal)
      const { stack, folder, layers } = plan
      const mount = await mountOverlay(namespace, folder, layers).catch(async (error) => {
        await removeAll(folder)
        throw error
      })
      const origin = loadOrigin(context, scope.run, stack.origin)
      mounted = {
        mount,
        plan,
        origin,
        asked: files,
        base: stack.name,
        files: { tree: files.tree, layers: layersNaming(stack.name) },
      }
      return plan.notices
    },
    origin: () => current().origin,
    place: () => ({ root: current().mount.root(), source: current().mount.source }),
    assume(files) {
      current().files = files
      current().stamps ??= new Map()
    },
    async capture(quiet) {
      const state = current()
      if (!quiet || state.stamps) return copyUpper(state)
      const untouched =
        state.plan.layers === state.plan.stack.layers && namesIn(state.mount.upper).length === 0
      return async () => (untouched ? { files: state.files, notices: [] } : freezeUpper(state))
    },
    inUse: () => (mounted ? [layersNaming(mounted.base, mounted.plan.stack.name)] : []),
    close,
  }
}
