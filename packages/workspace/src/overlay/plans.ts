import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { queues } from '@anabranch/concurrency'
import type { Files, Notice, RunId } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'
import { type Context, newScratchFolder } from '../api/context.ts'
import { removeAll } from '../disk/entries.ts'
import { isWithin } from '../disk/paths.ts'
import { type BaseRequest, buildBase } from '../layers/base.ts'
import { flattenIfLong } from '../layers/flatten.ts'
import { MISSING_LAYER } from '../layers/runner.ts'
import { loadStack, type Stack, type StackedLayer, saveStack, syncLayer } from '../layers/stacks.ts'
import { FIRST_ORIGIN, loadOrigin } from '../project/origin.ts'
import { objectsInSandbox } from '../sandbox/sandbox.ts'
import { restoreEvicted, writeCatchUp } from './catch-up.ts'
import { refreshIndexes } from './refresh-index.ts'
import { treeLayers } from './tree-layers.ts'
import { whiteoutMaker } from './whiteouts.ts'

/** A stack brought up to a branch's tree, with a scratch folder for the next layer. */
export interface MountPlan {
  readonly stack: Stack
  readonly layers: readonly StackedLayer[]
  readonly ruleChanges: ReadonlySet<string>
  readonly folder: string
  readonly notices: readonly Notice[]
}

/** The stacks that `layers` names: its own, and perhaps an equivalent that was on disk sooner. */
export const stackNames = (layers: string | null) =>
  /^overlay:([\w:-]+)/.exec(layers ?? '')?.[1]?.split(':') ?? []

export const layersNaming = (...names: string[]) => ['overlay', ...names].join(':')

export type MountPlans = ReturnType<typeof mountPlans>

/** Finds the layers to mount for a step, and saves new ones. */
export function mountPlans(context: Context) {
  const { objects } = context
  const inTurn = queues()
  /** Saves that run in the background, since they wait for the disk. By stack name. */
  const settling = new Map<string, Promise<void>>()

  async function findStack(run: RunId, names: readonly string[]): Promise<Stack | null> {
    for (const name of names) {
      await settling.get(name)
      const stack = loadStack(context, run, name)
      if (stack && (stack.tree === EMPTY_TREE || objects.has(stack.tree))) return stack
    }
    return null
  }

  function build(run: RunId, base: Pick<BaseRequest, 'name' | 'origin' | 'tree'>, signal?: AbortSignal) {
    const mounted: BaseRequest['mounted'] = {
      whiteOut: whiteoutMaker(),
      async treeLayers(ignored, folder, git) {
        let indexes: string[] = []
        const layers = await treeLayers(context, { run, ...base }, ignored, folder, async (written) => {
          // Each update would store a second index, and the first `git status` that may write mends it anyway.
          if (base.name === FIRST_ORIGIN) indexes = await refreshIndexes(context, base, written, git)
        })
        // Git reads a file again if it is from the index's own second, so the later the better.
        for (const index of indexes) utimesSync(index, new Date(), new Date())
        return layers
      },
    }
    return buildBase(context, run, { ...base, objectsAt: objectsInSandbox, mounted }, signal)
  }

  async function stackOf(run: RunId, files: Files, signal?: AbortSignal) {
    const own = await findStack(run, stackNames(files.layers))
    if (own) return { stack: own, notices: [] }
    const origin = loadOrigin(context, run)
    const began = origin.folder !== null
    const base = began ? { name: FIRST_ORIGIN, tree: origin.tree } : { name: files.tree, tree: files.tree }
    const { stack, notices } = await inTurn(`${run} ${base.name}`, async () => {
      const built = loadStack(context, run, base.name)
      return built ? { stack: built, notices: [] } : build(run, { ...base, origin }, signal)
    })
    return { stack, notices: files.layers === null ? notices : [MISSING_LAYER, ...notices] }
  }

  return {
    findStack,
    stackOf,
    build,

    async planFor(run: RunId, files: Files, signal?: AbortSignal): Promise<MountPlan> {
      const { stack, notices } = await stackOf(run, files, signal)
      const folder = newScratchFolder(context)
      if (stack.tree === files.tree && !stack.evicted)
        return { stack, notices, folder, layers: stack.layers, ruleChanges: new Set() }
      const root = join(folder, 'catch-up')
      try {
        const ruleChanges = await writeCatchUp(objects, stack, files.tree, root)
        await restoreEvicted(objects, stack, files.tree, root)
        return {
          stack,
          notices,
          folder,
          ruleChanges,
          layers: [...stack.layers, { root, opaque: [], flat: false }],
        }
      } catch (error) {
        await removeAll(folder)
        throw error
      }
    },

    /** Saves a stack durably. Its new layers are in the plan's folder. */
    async freeze(run: RunId, { stack, folder }: MountPlan, next: Omit<Stack, 'origin'>): Promise<Stack> {
      const layers = await flattenIfLong(next.layers, join(folder, `flat-${next.name}`), whiteoutMaker())
      await Promise.all(
        layers.filter(({ root }) => isWithin(folder, root)).map(({ root }) => syncLayer(root)),
      )
      return saveStack(context, run, { ...next, origin: stack.origin, layers })
    },

    /** What fails here loses nothing: the step names an equivalent stack, and the scratch folder goes on closing. */
    saveInBackground(name: string, work: () => Promise<unknown>) {
      const forget = () => void settling.delete(name)
      // The step is recorded first, so that its sync does not wait for this one's.
      settling.set(name, nextTurn().then(work).then(forget, forget))
    },

    settled: async () => void (await Promise.all(settling.values())),
  }
}
