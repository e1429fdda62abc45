import { queues } from '@anabranch/concurrency'
import type { Files, RunId } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { addLayer } from '../layers/add-layer.ts'
import { buildBase } from '../layers/base.ts'
import { homeStacks } from '../layers/homes.ts'
import { MISSING_LAYER, type Runner } from '../layers/runner.ts'
import { loadStack, type Stack, untrackedOfStack } from '../layers/stacks.ts'
import { layerWith } from '../layers/written.ts'
import { loadOrigin, type StoredOrigin, untrackedOfOrigin } from '../project/origin.ts'
import { type Directory, directoryPool } from './checkouts.ts'
import { convertHolding } from './holdings.ts'
import { homeDirectory } from './home.ts'
import type { Launcher } from './launch.ts'
import { layersOf, projectDirectory } from './volume.ts'

const nameIn = (layers: string | null) => /^directory:([\w-]+)/.exec(layers ?? '')?.[1]

/**
 * Gives each checkout a real directory. A step's untracked files are a stack of layers that never change,
 * so a directory holds nothing that must be kept, and any branch can be given any directory.
 */
export function directoryRunner(context: Context, launcher: Launcher): Runner {
  const { objects } = context
  const pool = directoryPool(context, launcher.can.confinesFiles)
  const open = new Set<Directory>()
  const inTurn = queues()

  async function findStack(scope: Scope, { layers }: Files): Promise<Stack | null> {
    const name = nameIn(layers)
    if (name === undefined) return null
    const load = async () => loadStack(context, scope.run, name) ?? convertHolding(context, scope, name)
    return inTurn(`${scope.run} ${name}`, load)
  }

  function baseOf(run: RunId, origin: StoredOrigin, signal?: AbortSignal) {
    const name = `${origin.name}-untracked`
    return inTurn(`${run} ${name}`, async () => {
      const stack = loadStack(context, run, name)
      const request = { name, origin, tree: EMPTY_TREE, objectsAt: launcher.objectsAt }
      return stack ? { stack, notices: [] } : buildBase(context, run, request, signal)
    })
  }

  async function stackOf(scope: Scope, files: Files, signal?: AbortSignal) {
    const own = await findStack(scope, files)
    if (own) return { stack: own, notices: [] }
    const { stack, notices } = await baseOf(scope.run, loadOrigin(context, scope.run), signal)
    return { stack, notices: files.layers === null ? notices : [MISSING_LAYER, ...notices] }
  }

  const homes = homeStacks(context, 'directory')

  return {
    can: launcher.can,
    homes,
    renamesDirectories: true,

    open: async (scope) => ({
      host: await launcher.open(scope),
      project: projectDirectory(context, scope, { pool, stackOf, open }),
      home: homeDirectory(context, scope, homes),
    }),

    async untrackedOf(scope, files) {
      const stack = await findStack(scope, files)
      return stack
        ? untrackedOfStack(objects, stack, files.tree)
        : untrackedOfOrigin(context, loadOrigin(context, scope.run))
    },

    async writeUntracked(scope, files, write) {
      const { stack } = await stackOf(scope, files)
      const next = await addLayer(context, scope, stack, (root) => layerWith(write, stack, root))
      return { tree: files.tree, layers: layersOf(next) }
    },

    adopt: async ({ run }, origin) => layersOf((await baseOf(run, origin)).stack),

    abandon: ({ branch }) => pool.revert(branch),
    settled: async () => {},
    dropIdle: pool.close,

    async forgetSnapshots() {
      for (const directory of open) directory.cache = new Map()
      await pool.close()
    },

    async close() {
      await pool.close()
      await launcher.close()
    },
  }
}
