import { lutimesSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Hash } from '@anabranch/core'
import type { Context } from '../context.ts'
import { changedFiles } from '../diff/changes.ts'
import { listFiles, placeFiles, updateDirectory } from '../disk/checkout.ts'
import { removeAll } from '../disk/entries.ts'
import { pace } from '../disk/pace.ts'
import { randomName } from '../disk/paths.ts'
import type { PathSwap } from '../shell/path-swap.ts'
import { IGNORE_FILE, type OuterRules } from '../snapshot/ignore-rules.ts'
import { cacheOfCheckout } from '../snapshot/scan.ts'
import type { StatCache } from '../snapshot/stat-cache.ts'
import { EMPTY_TREE } from '../tree/listing.ts'

/** A real directory that shows a tree. */
export interface Checkout {
  /** Holds the files, below as many directories as the project has above it in its repository. */
  readonly folder: string
  readonly root: string
  /** A symlink to `root` whose path needs no quoting, where `root`'s does. */
  readonly alias: string | null
  /** Neither is there where a sandbox shows the directory at the project's own path. */
  readonly inward: PathSwap | undefined
  readonly outward: PathSwap | undefined
  readonly key: string
  tree: Hash
  cache: StatCache
  /** It differs from its tree in nothing but its untracked paths, so another branch can have it. */
  reusable: boolean
}

export interface CheckoutRequest {
  readonly projectPaths: readonly [string, ...string[]]
  readonly rules: OuterRules
  readonly tree: Hash
  /** Of the untracked files that will move in: see `Holding`. */
  readonly builtFrom: Hash
  readonly pointsAt: readonly string[] | null
}

const MAX_IDLE = 4

export const checkoutsFolder = ({ root }: Context) => join(root, 'checkouts')

/** Not the user's own temporary folder, whose path may need quoting too. */
export const aliasOf = (folder: string) => `/tmp/anabranch-${basename(folder)}`

/** Directories that branches have finished with, kept so that the next needs only what differs. */
export function checkoutPool(context: Context, atProjectPath: boolean) {
  const { objects, limits } = context
  const idle: Checkout[] = []

  async function create({ projectPaths, rules, tree }: CheckoutRequest, key: string): Promise<Checkout> {
    const folder = join(checkoutsFolder(context), randomName())
    const [project] = projectPaths
    const root = join(folder, 'files', rules.prefix || basename(project).replace(/[^\w.-]/g, '_')).replace(
      /\/$/,
      '',
    )
    const alias = atProjectPath || /^[\w./-]+$/.test(root) ? null : aliasOf(folder)
    const escaped = projectPaths.map((path) => path.replace(/[^\w./\u0080-\uffff-]/g, '\\$&'))
    const inward = atProjectPath ? undefined : { from: [...projectPaths, ...escaped], to: alias ?? root }
    const outward = atProjectPath ? undefined : { from: alias ? [root, alias] : [root], to: project }
    try {
      mkdirSync(root, { recursive: true })
      if (alias) symlinkSync(root, alias)
      for (const { directory, text } of rules.prefix === '' ? [] : rules.sources.slice(2)) {
        if (text !== '') writeFileSync(join(folder, 'files', directory, IGNORE_FILE), text)
      }
      await placeFiles(objects, root, await listFiles(objects, tree), inward)
      const cache = await cacheOfCheckout({ objects, root, rules, limits, tracked: tree })
      return { folder, root, alias, inward, outward, key, tree, cache, reusable: true }
    } catch (error) {
      await destroy({ folder })
      throw error
    }
  }

  async function destroy({ folder }: Pick<Checkout, 'folder'>) {
    await removeAll(aliasOf(folder))
    await removeAll(folder)
  }

  async function show(checkout: Checkout, tree: Hash) {
    const { reusable } = checkout
    checkout.reusable = false
    await updateDirectory(objects, checkout.root, checkout.tree, tree, checkout.inward)
    Object.assign(checkout, { tree, reusable })
  }

  /** A reused directory may hold an edit with an old time, which a build would take for done. */
  async function freshen({ root }: Checkout, { builtFrom, tree }: CheckoutRequest) {
    const now = new Date()
    for (const { path, after } of await changedFiles(
      objects,
      objects.has(builtFrom) ? builtFrom : EMPTY_TREE,
      tree,
    )) {
      await pace()
      if (after) lutimesSync(join(root, path), now, now)
    }
  }

  return {
    show,
    async take(request: CheckoutRequest): Promise<Checkout> {
      const key = JSON.stringify([request.projectPaths, request.rules])
      const fitting = idle.filter((checkout) => checkout.key === key && objects.has(checkout.tree))
      const checkout =
        fitting.find(({ root }) => request.pointsAt?.includes(root)) ??
        fitting.find(({ tree }) => tree === request.tree) ??
        fitting.at(-1)
      if (!checkout) return create(request, key)
      idle.splice(idle.indexOf(checkout), 1)
      await show(checkout, request.tree)
        .then(() => freshen(checkout, request))
        .catch(async (error) => {
          await destroy(checkout)
          throw error
        })
      return checkout
    },
    async giveBack(checkout: Checkout) {
      if (!checkout.reusable) return destroy(checkout)
      idle.push(checkout)
      for (const oldest of idle.splice(0, Math.max(0, idle.length - MAX_IDLE))) await destroy(oldest)
    },
    async close() {
      for (const checkout of idle.splice(0)) await destroy(checkout)
    },
  }
}
