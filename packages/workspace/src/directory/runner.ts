import { chmodSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Files, Notice, RunId } from '@anabranch/core'
import { asFileName, type Context } from '../context.ts'
import { namesIn, removeAll, replaceFile } from '../disk/entries.ts'
import { ancestorsOf, randomName } from '../disk/paths.ts'
import { queues } from '../disk/queues.ts'
import {
  copyOrigin,
  copyUntracked,
  FIRST_ORIGIN,
  loadOrigin,
  type StoredOrigin,
  untrackedOfOrigin,
} from '../project/origin.ts'
import { MISSING_LAYER, projectPaths, type Runner } from '../runner.ts'
import { scanFolder } from '../snapshot/scan.ts'
import { hashBytes } from '../tree/objects.ts'
import { untrackedIn } from '../view/untracked.ts'
import type { Command, Scope } from '../workspace.ts'
import { type Checkout, checkoutPool } from './checkouts.ts'
import {
  clearTenant,
  type Holding,
  holdingsFolder,
  loadHolding,
  markTenant,
  movePaths,
  parkedAt,
  saveHolding,
} from './holdings.ts'
import type { Launcher } from './launch.ts'
import { repoint } from './repoint.ts'

/** A holding, with its name and its folder. */
interface Held {
  readonly name: string
  readonly folder: string
  holding: Holding
}

interface Tenant extends Held {
  readonly scope: Scope
  readonly checkout: Checkout
}

/** Starts the name of a check's holding, which no layers can name. */
const THROWAWAY = 'check.'

/** The last part differs after every change, so that equal layers always mean equal files. */
const layersOf = (name: string) => `directory:${name}:${randomName()}`

const nameIn = (layers: string | null) => /^directory:([\w-]+):/.exec(layers ?? '')?.[1] ?? null

/** Gives each busy branch a real directory, with its own copy of the untracked files. */
export function directoryRunner(context: Context, launcher: Launcher): Runner {
  const { objects, limits } = context
  const pool = checkoutPool(context, launcher.atProjectPath)
  /** By the holding's folder, as is `still`, under which a holding does not move. */
  const tenants = new Map<string, Tenant>()
  const still = queues()

  const folderOf = (run: RunId, name: string) =>
    join(name.startsWith(THROWAWAY) ? context.scratch : holdingsFolder(context, run), name)
  const rootOf = (folder: string) => tenants.get(folder)?.checkout.root ?? parkedAt(folder)

  function find(run: RunId, name: string | null): Held | null {
    if (name === null) return null
    const folder = folderOf(run, name)
    const holding = tenants.get(folder)?.holding ?? loadHolding(folder)
    return holding && { name, folder, holding }
  }

  async function create(scope: Scope, name: string, source: Held | StoredOrigin, signal?: AbortSignal) {
    const folder = folderOf(scope.run, name)
    const target = parkedAt(folder)
    const copy = async (): Promise<[Holding, Notice[]]> => {
      if ('holding' in source) {
        return still(source.folder, async () => {
          const { holding } = find(scope.run, source.name) ?? source
          const from = { root: rootOf(source.folder), paths: holding.paths }
          return [holding, await copyUntracked(context, from, target, { signal })]
        })
      }
      const paths = [...source.untracked, ...source.repositories.map(({ path }) => path)]
      const notices = await copyOrigin(context, source, target, { signal, objectsAt: launcher.objectsAt })
      return [{ origin: source.name, paths, tree: source.tree, pointsAt: null }, notices]
    }
    try {
      await removeAll(folder)
      mkdirSync(target, { recursive: true })
      const [holding, notices] = await copy()
      saveHolding(folder, holding)
      return { held: { name, folder, holding }, notices }
    } catch (error) {
      await removeAll(folder)
      throw error
    }
  }

  /** The branch's own holding, cloned at first need from the one that its layers name. */
  async function own(scope: Scope, { layers }: Files, command?: Pick<Command, 'discard' | 'signal'>) {
    const source = find(scope.run, nameIn(layers))
    const prefix = `${asFileName(scope.branch)}-`
    if (source?.name.startsWith(prefix) && !command?.discard) return { held: source, notices: [] }
    const lineage = hashBytes(Buffer.from(source?.name ?? FIRST_ORIGIN)).slice(0, 8)
    // A holding of this name can only be left from steps that were undone or never recorded.
    const name = command?.discard ? THROWAWAY + randomName() : prefix + lineage
    const stale = tenants.get(folderOf(scope.run, name))
    if (stale) await moveOut(stale)
    const made = await create(scope, name, source ?? loadOrigin(context, scope.run), command?.signal)
    return layers !== null && !source ? { ...made, notices: [MISSING_LAYER, ...made.notices] } : made
  }

  async function moveIn(scope: Scope, held: Held, origin: StoredOrigin, files: Files): Promise<Tenant> {
    const present = tenants.get(held.folder)
    if (present && objects.has(present.checkout.tree)) {
      await pool.show(present.checkout, files.tree)
      return present
    }
    if (present) await moveOut(present)
    const { paths, pointsAt, tree: builtFrom } = held.holding
    const project = projectPaths(scope)
    const checkout = await pool.take({
      projectPaths: project,
      rules: origin.rules,
      tree: files.tree,
      builtFrom,
      pointsAt,
    })
    return still(held.folder, async () => {
      const tenant = { ...held, scope, checkout }
      tenants.set(held.folder, tenant)
      const [from, to] = [pointsAt ?? project, checkout.outward?.from ?? project]
      if (from.join() !== to.join()) {
        // Should this be cut short, the files name some of each.
        update(tenant, { pointsAt: [...new Set([...from, ...to])] })
        await repoint(parkedAt(held.folder), paths, { from, to: checkout.inward?.to ?? project[0] })
        update(tenant, { pointsAt: checkout.outward?.from ?? null })
      }
      if (paths.length === 0) return tenant
      markTenant(checkout.folder, { holding: held.folder, root: checkout.root })
      await movePaths(parkedAt(held.folder), checkout.root, paths)
      await removeAll(parkedAt(held.folder))
      return tenant
    })
  }

  async function moveOut({ folder, checkout }: Tenant) {
    const leaving = await still(folder, async () => {
      const tenant = tenants.get(folder)
      if (tenant?.checkout !== checkout) return false
      await movePaths(checkout.root, parkedAt(folder), tenant.holding.paths)
      await clearTenant(checkout.folder)
      return tenants.delete(folder)
    })
    if (leaving) await pool.giveBack(checkout)
  }

  function update(held: Held, change: Partial<Holding>) {
    const holding = { ...held.holding, ...change }
    if (JSON.stringify(holding) === JSON.stringify(held.holding)) return
    saveHolding(held.folder, holding)
    held.holding = holding
  }

  async function record(tenant: Tenant, origin: StoredOrigin) {
    const { checkout } = tenant
    const { root, cache, outward: swap, tree: tracked } = checkout
    // The command may have removed or locked its own directory.
    mkdirSync(root, { recursive: true })
    chmodSync(root, 0o755)
    const scan = await scanFolder({ objects, limits, root, tracked, cache, swap, rules: origin.rules })
    const known = new Set(tenant.holding.paths)
    if (known.size === 0 && scan.untracked.length > 0)
      markTenant(checkout.folder, { holding: tenant.folder, root })
    update(tenant, { paths: scan.untracked, tree: scan.tree })
    Object.assign(checkout, { tree: scan.tree, cache: scan.cache, reusable: scan.ordinary })
    return { tree: scan.tree, notices: scan.notices.filter(({ path }) => !path || !known.has(path)) }
  }

  async function moveOutAll(chosen: (tenant: Tenant) => boolean) {
    for (const tenant of [...tenants.values()].filter(chosen)) await moveOut(tenant)
  }

  return {
    async run(scope, files, command) {
      const { held, notices } = await own(scope, files, command)
      const origin = loadOrigin(context, scope.run, held.holding.origin)
      let keep = false
      try {
        const tenant = await moveIn(scope, held, origin, files)
        tenant.checkout.reusable = false
        const execution = await launcher.launch(scope, origin, tenant.checkout, command)
        const recorded = await record(tenant, origin)
        if (command.discard) return { ...execution, files, notices }
        keep = true
        const layers = layersOf(held.name)
        return {
          ...execution,
          files: { tree: recorded.tree, layers },
          notices: [...notices, ...recorded.notices],
        }
      } finally {
        if (!keep) await moveOutAll(({ folder }) => folder === held.folder)
        if (command.discard) await removeAll(held.folder)
      }
    },

    withUntracked(scope, { layers }, work) {
      const held = find(scope.run, nameIn(layers))
      if (!held) return work(untrackedOfOrigin(context, loadOrigin(context, scope.run)), [])
      return still(held.folder, () => {
        const { paths, pointsAt } = (find(scope.run, held.name) ?? held).holding
        return work(untrackedIn([{ root: rootOf(held.folder), paths }], context.home), pointsAt ?? [])
      })
    },

    async writeUntracked(scope, files, { path, bytes, executable }) {
      const { held } = await own(scope, files)
      await still(held.folder, async () => {
        const tenant = tenants.get(held.folder)
        if (tenant) {
          await pool.show(tenant.checkout, files.tree)
          markTenant(tenant.checkout.folder, { holding: held.folder, root: tenant.checkout.root })
        }
        await replaceFile(rootOf(held.folder), path, bytes, executable)
        const { paths } = (tenant ?? held).holding
        const covered = [path, ...ancestorsOf(path)].some((at) => paths.includes(at))
        if (!covered) update(tenant ?? held, { paths: [...paths, path] })
      })
      return { tree: files.tree, layers: layersOf(held.name) }
    },

    async adopt(scope, origin) {
      const { held } = await create(scope, `${asFileName(scope.branch)}-${origin.name}`, origin)
      return layersOf(held.name)
    },

    release: ({ branch }) => moveOutAll(({ scope }) => scope.branch === branch),
    forget: (run) => moveOutAll(({ scope }) => scope.run === run),

    async collect(run, live) {
      const needed = new Set([...live].map(nameIn))
      for (const name of namesIn(holdingsFolder(context, run))) {
        if (!needed.has(name) && !tenants.has(folderOf(run, name))) await removeAll(folderOf(run, name))
      }
    },

    async forgetSnapshots() {
      for (const { checkout } of tenants.values()) checkout.cache = new Map()
      await pool.close()
    },

    async close() {
      await moveOutAll(() => true)
      await pool.close()
    },
  }
}
