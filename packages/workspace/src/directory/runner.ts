import { chmodSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { queues } from '@anabranch/concurrency'
import type { BranchId, Files, Hash, Notice, RunId } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'
import { asFileName, type Context, newScratchFolder } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { removeAll, replaceFile } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import { type SpaceWatch, watchSpace } from '../disk/space.ts'
import { buildBase } from '../layers/base.ts'
import { flattenIfLong } from '../layers/flatten.ts'
import type { Layer } from '../layers/layered.ts'
import { MISSING_LAYER, projectPaths, type Runner } from '../layers/runner.ts'
import { loadStack, type Stack, saveStack, untrackedOfStack } from '../layers/stacks.ts'
import { loadOrigin, type StoredOrigin, untrackedOfOrigin } from '../project/origin.ts'
import { scanFolder } from '../snapshot/scan.ts'
import { type Checkout, checkoutPool, stackKey } from './checkouts.ts'
import { convertHolding } from './holdings.ts'
import type { Launcher } from './launch.ts'
import { findChanges, writeLayer } from './untracked.ts'

const layersOf = ({ name }: Stack) => `directory:${name}`

const nameIn = (layers: string | null) => /^directory:([\w-]+)/.exec(layers ?? '')?.[1]

/**
 * Gives each busy branch a real directory. A step's untracked files are a stack of layers that never change,
 * so a directory holds nothing that must be kept, and any branch can be given any directory.
 */
export function directoryRunner(context: Context, launcher: Launcher): Runner {
  const { objects, limits } = context
  const pool = checkoutPool(context, launcher.atProjectPath)
  const busy = new Map<BranchId, { run: RunId; checkout: Checkout }>()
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
      const request = { name, origin, tree: EMPTY_TREE, objectsAt: launcher.objectsAt, durable: false }
      return stack ? { stack, notices: [] } : buildBase(context, run, request, signal)
    })
  }

  async function stackOf(scope: Scope, files: Files, signal?: AbortSignal) {
    const own = await findStack(scope, files)
    if (own) return { stack: own, notices: [] }
    const { stack, notices } = await baseOf(scope.run, loadOrigin(context, scope.run), signal)
    return { stack, notices: files.layers === null ? notices : [MISSING_LAYER, ...notices] }
  }

  /** Saves a stack with one more layer, which `write` makes at the given root. */
  async function addLayer(scope: Scope, stack: Stack, builtFrom: Hash | undefined, write: WriteLayer) {
    const folder = newScratchFolder(context)
    try {
      const top = { ...(await write(join(folder, 'top'))), flat: false }
      const layers = await flattenIfLong([...stack.layers, top], join(folder, 'flat'))
      const name = `${asFileName(scope.branch)}-${randomName()}`
      return await saveStack(context, scope.run, { ...stack, name, builtFrom, layers })
    } finally {
      await removeAll(folder)
    }
  }

  /** Reads what a command did. The checkout then describes itself rightly, but shows no stack if that changed. */
  async function inspect(checkout: Checkout, { rules }: StoredOrigin) {
    const { root, cache, outward: swap, tree: tracked, untracked: before } = checkout
    // The command may have removed or locked its own directory.
    mkdirSync(root, { recursive: true })
    chmodSync(root, 0o755)
    const wasOnDisk = (path: string) => before.copies.has(path) || checkout.leftOut.has(path)
    const scan = await scanFolder({ objects, limits, root, tracked, cache, swap, rules, wasOnDisk })
    const changes = await findChanges(checkout, scan.untracked)
    const unchanged = changes.changed.size === 0 && changes.removed.length === 0
    Object.assign(checkout, {
      tree: scan.tree,
      cache: scan.cache,
      leftOut: new Set(scan.notices.flatMap(({ path }) => path ?? [])),
      untracked: changes.untracked,
      stack: unchanged ? checkout.stack : null,
      reusable: scan.ordinary && changes.complete,
    })
    const notices: Notice[] = scan.notices.filter(({ path }) => !path || !before.copies.has(path))
    return { changes: unchanged ? null : changes, notices }
  }

  async function record(scope: Scope, checkout: Checkout, stack: Stack, space: SpaceWatch) {
    space.check()
    const { changes, notices } = await inspect(checkout, loadOrigin(context, scope.run, stack.origin))
    space.check()
    const { tree } = checkout
    if (!changes) return { files: { tree, layers: layersOf(stack) }, notices }
    const next = await addLayer(scope, stack, tree, async (root) => {
      const written = await writeLayer(checkout, changes, root)
      space.check()
      checkout.untracked = written.untracked
      checkout.reusable &&= written.notices.length === 0
      const named = new Set(notices.map(({ path }) => path))
      notices.push(...written.notices.filter(({ path }) => !path || !named.has(path)))
      return written.layer
    })
    checkout.stack = stackKey(scope.run, next)
    return { files: { tree, layers: layersOf(next) }, notices }
  }

  async function releaseAll(chosen: (branch: BranchId, run: RunId) => boolean) {
    for (const [branch, { run, checkout }] of [...busy]) {
      if (chosen(branch, run) && busy.delete(branch)) await pool.giveBack(checkout)
    }
  }

  const release = (scope: Scope) => releaseAll((branch) => branch === scope.branch)

  return {
    async run(scope, files, command) {
      const { signal } = command
      const { stack, notices } = await stackOf(scope, files, signal)
      const origin = loadOrigin(context, scope.run, stack.origin)
      const own = busy.get(scope.branch)?.checkout
      busy.delete(scope.branch)
      const request = { scope, stack, origin, signal, tree: files.tree, projectPaths: projectPaths(scope) }
      const checkout = await pool.take(request, own)
      busy.set(scope.branch, { run: scope.run, checkout })
      try {
        const space = watchSpace(context.root)
        checkout.reusable = false
        const execution = await launcher.launch(scope, origin, checkout, command)
        if (!command.discard) {
          const recorded = await record(scope, checkout, stack, space)
          return { ...execution, files: recorded.files, notices: [...notices, ...recorded.notices] }
        }
        if (!space.filled()) await inspect(checkout, origin)
        await release(scope)
        return { ...execution, files, notices }
      } catch (error) {
        checkout.reusable = false
        await release(scope)
        throw error
      }
    },

    async withUntracked(scope, files, work) {
      const stack = await findStack(scope, files)
      return work(
        stack
          ? untrackedOfStack(objects, stack, files.tree)
          : untrackedOfOrigin(context, loadOrigin(context, scope.run)),
      )
    },

    async writeUntracked(scope, files, { path, bytes, executable }) {
      const { stack } = await stackOf(scope, files)
      const next = await addLayer(scope, stack, stack.builtFrom, async (root) => {
        await replaceFile(root, path, bytes, executable)
        return { root, opaque: [] }
      })
      return { tree: files.tree, layers: layersOf(next) }
    },

    adopt: async ({ run }, origin) => layersOf((await baseOf(run, origin)).stack),

    release,
    forget: (forgotten) => releaseAll((_, run) => run === forgotten),
    settled: async () => {},
    dropIdle: pool.close,

    async forgetSnapshots() {
      for (const { checkout } of busy.values()) checkout.cache = new Map()
      await pool.close()
    },

    async close() {
      await releaseAll(() => true)
      await pool.close()
    },
  }
}

type WriteLayer = (root: string) => Promise<Layer>
