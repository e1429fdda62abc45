import { join } from 'node:path'
import { queues } from '@anabranch/concurrency'
import type { Files, Hash, Notice, RunId } from '@anabranch/core'
import { type Context, newScratchFolder } from '../api/context.ts'
import type { Command, Scope } from '../api/types.ts'
import { namesIn, removeAll, replaceFile } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import { watchSpace } from '../disk/space.ts'
import { buildBase } from '../layers/base.ts'
import { flattenIfLong } from '../layers/flatten.ts'
import { layered } from '../layers/layered.ts'
import { MISSING_LAYER, type Runner } from '../layers/runner.ts'
import {
  loadStack,
  type Stack,
  type StackedLayer,
  saveStack,
  syncFileSystem,
  untrackedOfStack,
} from '../layers/stacks.ts'
import { FIRST_ORIGIN, loadOrigin, untrackedOfOrigin } from '../project/origin.ts'
import { mountPoint, objectsInSandbox, type Sandbox } from '../sandbox/sandbox.ts'
import { isOnDisk } from '../snapshot/absent.ts'
import { scanFolder } from '../snapshot/scan.ts'
import { writeCatchUp } from './catch-up.ts'
import { type Mount, prepareMount } from './mount.ts'
import { findOpaque, holdsOnlyTracked } from './upper.ts'
import { whiteoutMaker } from './whiteouts.ts'

/** A stack brought up to a branch's tree, with a scratch folder for the next layer. */
interface Footing {
  readonly stack: Stack
  readonly layers: readonly StackedLayer[]
  readonly ruleChanges: ReadonlySet<string>
  readonly folder: string
  readonly notices: readonly Notice[]
}

/** The stacks that `layers` names: its own, and perhaps an equivalent that was on disk sooner. */
const stackNames = (layers: string | null) => /^overlay:([\w:-]+)$/.exec(layers ?? '')?.[1]?.split(':') ?? []

const layersNaming = (...names: string[]) => ['overlay', ...names].join(':')

const MOUNTABLE = { objectsAt: objectsInSandbox, durable: true }

/** Mounts each command over its branch's frozen layers, and freezes what it writes as one more. */
export function overlayRunner(context: Context, sandbox: Sandbox): Runner {
  const { objects, limits } = context
  const inTurn = queues()
  /** Unmounting waits for the disk, so it goes on behind where it can. By the name of the stack that it saves. */
  const settling = new Map<string, Promise<void>>()

  /** What fails here loses nothing: the step names an equivalent stack, and the scratch folder goes on closing. */
  function behind(name: string, work: () => Promise<unknown>) {
    const forget = () => void settling.delete(name)
    // One at a time, or they would take up every thread that Node has for files.
    settling.set(name, inTurn('settling', work).then(forget, forget))
  }

  const settled = async () => void (await Promise.all(settling.values()))

  async function findStack(run: RunId, names: readonly string[]): Promise<Stack | null> {
    for (const name of names) {
      await settling.get(name)
      const stack = loadStack(context, run, name)
      if (stack && objects.has(stack.tree)) return stack
    }
    return null
  }

  async function stackOf(run: RunId, files: Files, signal?: AbortSignal) {
    const own = await findStack(run, stackNames(files.layers))
    if (own) return { stack: own, notices: [] }
    const origin = loadOrigin(context, run)
    const began = origin.folder !== null
    const base = began ? { name: FIRST_ORIGIN, tree: origin.tree } : { name: files.tree, tree: files.tree }
    const { stack, notices } = await inTurn(`${run} ${base.name}`, async () => {
      const built = loadStack(context, run, base.name)
      return built
        ? { stack: built, notices: [] }
        : buildBase(context, run, { ...base, ...MOUNTABLE, origin }, signal)
    })
    return { stack, notices: files.layers === null ? notices : [MISSING_LAYER, ...notices] }
  }

  async function footingFor(run: RunId, files: Files, signal?: AbortSignal): Promise<Footing> {
    const { stack, notices } = await stackOf(run, files, signal)
    const folder = newScratchFolder(context)
    if (stack.tree === files.tree)
      return { stack, notices, folder, layers: stack.layers, ruleChanges: new Set() }
    const root = join(folder, 'catch-up')
    const ruleChanges = await writeCatchUp(objects, stack, files.tree, root).catch(async (error) => {
      await removeAll(folder)
      throw error
    })
    return {
      stack,
      notices,
      folder,
      ruleChanges,
      layers: [...stack.layers, { root, opaque: [], flat: false }],
    }
  }

  async function freeze(run: RunId, { stack, folder }: Footing, next: Omit<Stack, 'origin'>) {
    const layers = await flattenIfLong(next.layers, join(folder, 'flat'), whiteoutMaker())
    if (layers !== next.layers) await syncFileSystem(folder)
    await saveStack(context, run, { ...next, origin: stack.origin, layers })
  }

  async function record(run: RunId, footing: Footing, mount: Mount, root: string, before: Hash) {
    const { upper } = mount
    const { rules } = loadOrigin(context, run, footing.stack.origin)
    const written = { upper, ruleChanges: footing.ruleChanges }
    const beneath = layered(footing.layers)
    const wasOnDisk = (path: string) =>
      path.includes('\uFFFD')
        ? footing.layers.some((layer) => isOnDisk(layer.root, path))
        : beneath.find(path) !== null
    const scan = await scanFolder({ objects, limits, root, rules, written, wasOnDisk, tracked: before })
    const opaque = await findOpaque(upper, root, beneath)
    const top = namesIn(upper).length > 0 ? [{ root: upper, opaque, flat: false }] : []
    const plain = scan.ordinary && opaque.length === 0 && footing.ruleChanges.size === 0
    return {
      next: { name: randomName(), tree: scan.tree, layers: [...footing.layers, ...top] },
      notices: scan.notices,
      // The tree has all that such a layer does, so the step need not wait for the layer to be durable.
      dispensable: plain && holdsOnlyTracked(objects, upper, before, scan.tree),
    }
  }

  async function run(scope: Scope, files: Files, command: Command) {
    const footing = await footingFor(scope.run, files, command.signal)
    const { stack, folder, notices } = footing
    const origin = loadOrigin(context, scope.run, stack.origin)
    let afterwards = { name: randomName(), work: async () => {} }
    let mount: Mount | undefined
    try {
      const held = prepareMount(
        folder,
        footing.layers.map(({ root }) => root),
      )
      mount = held
      const onMounted = (pid: number) => held.hold(pid, mountPoint(scope))
      const space = watchSpace(context.root)
      const execution = await sandbox({ scope, origin, command, files: mount.args, onMounted })
      const merged = command.discard ? null : mount.merged()
      if (merged === null) return { ...execution, files, notices }
      space.check()
      const { next, dispensable, ...recorded } = await record(scope.run, footing, mount, merged, files.tree)
      space.check()
      let names = [next.name]
      if (next.layers.length === stack.layers.length) names = [stack.name]
      else if (dispensable) {
        names.push(stack.name)
        afterwards = { name: next.name, work: () => freeze(scope.run, footing, next) }
      } else {
        await mount.unmount()
        await freeze(scope.run, footing, next)
      }
      const layers = layersNaming(...names)
      return { ...execution, files: { tree: next.tree, layers }, notices: [...notices, ...recorded.notices] }
    } finally {
      behind(afterwards.name, async () => {
        await mount?.unmount()
        await afterwards.work().finally(() => removeAll(folder))
      })
    }
  }

  return {
    run,

    async withUntracked({ run }, files, work) {
      const stack = await findStack(run, [...stackNames(files.layers), FIRST_ORIGIN])
      const untracked = stack
        ? untrackedOfStack(objects, stack, files.tree)
        : untrackedOfOrigin(context, loadOrigin(context, run))
      return work(untracked)
    },

    async writeUntracked({ run }, files, { path, bytes, executable }) {
      const footing = await footingFor(run, files)
      try {
        const root = join(footing.folder, 'written')
        await replaceFile(root, path, bytes, executable)
        await syncFileSystem(root)
        const next = {
          name: randomName(),
          tree: files.tree,
          layers: [...footing.layers, { root, opaque: [], flat: false }],
        }
        await freeze(run, footing, next)
        return { tree: files.tree, layers: layersNaming(next.name) }
      } finally {
        await removeAll(footing.folder)
      }
    },

    async adopt({ run }, origin, tree) {
      const { stack } = await buildBase(context, run, { ...MOUNTABLE, name: origin.name, origin, tree })
      return layersNaming(stack.name)
    },

    // A branch at rest holds nothing but its layers.
    release: async () => {},
    forget: settled,
    settled,
    dropIdle: settled,
    forgetSnapshots: settled,
    close: settled,
  }
}
