import { lutimesSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { BranchId, Hash, RunId } from '@anabranch/core'
import { changedFiles, EMPTY_TREE } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { listFiles, placeFiles, updateDirectory } from '../disk/checkout.ts'
import { removeAll, removeLeftovers } from '../disk/entries.ts'
import type { PathSwap } from '../disk/path-swap.ts'
import { randomName } from '../disk/paths.ts'
import { collides, layered } from '../layers/layered.ts'
import type { Stack } from '../layers/stacks.ts'
import type { StoredOrigin } from '../project/origin.ts'
import { IGNORE_FILE } from '../snapshot/ignore-rules.ts'
import { cacheOfCheckout } from '../snapshot/scan.ts'
import type { StatCache } from '../snapshot/stat-cache.ts'
import { type ChangeFinder, changeFinder } from './changed-since.ts'
import { NO_UNTRACKED, showUntracked, type WorkingCopy } from './untracked.ts'

/** A real directory that shows a tree and a stack of untracked files. */
export interface Directory {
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
  readonly finder: ChangeFinder
  /** Its last scan found only what a checkout would make, so the next may skip what has not changed. */
  isOrdinary: boolean
  /** What the last scan found there and left out. No layer can hold some of it, such as a socket. */
  leftOut: ReadonlySet<string>
  /** The key of the stack that it shows, or null if its untracked files are in none. */
  stack: string | null
  untracked: WorkingCopy
  /** What the branch that had it last first asked for. */
  asked: DirectoryRequest
  /** It holds nothing but what `tree` and `untracked` describe, so another branch can have it. */
  reusable: boolean
  /** A command may have left a process that can still write here, so no other branch ever gets it. */
  hasStrays: boolean
}

export interface DirectoryRequest {
  readonly scope: Scope
  readonly projectPaths: readonly [string, ...string[]]
  readonly origin: StoredOrigin
  readonly tree: Hash
  readonly stack: Stack
  readonly signal?: AbortSignal
}

export const stackKey = (run: RunId, { name }: Stack) => `${run} ${name}`

export const countFiles = ({ cache, untracked }: Directory) =>
  [...cache.values()].reduce((sum, { stamps }) => sum + stamps.size, untracked.copies.size)

/** Enough for a run and several forks. As many were in use at once, so keeping them needs no more disk than that did. */
const MAX_IDLE = 8

export const checkoutsFolder = ({ root }: Context) => join(root, 'checkouts')

/** Not the user's own temporary folder, whose path may need quoting too. */
export const aliasOf = (folder: string) => `/tmp/anabranch-${basename(folder)}`

/** Directories that branches have finished with, kept so that the next needs only what differs. */
export function directoryPool(context: Context, atProjectPath: boolean) {
  const { objects, limits } = context
  const idle: Directory[] = []

  async function create(request: DirectoryRequest, key: string): Promise<Directory> {
    const { projectPaths, origin, tree } = request
    const { rules } = origin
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
      const fresh = {
        finder: changeFinder(folder, root),
        isOrdinary: true,
        stack: null,
        leftOut: new Set<string>(),
        untracked: NO_UNTRACKED,
        reusable: true,
        hasStrays: false,
      }
      return { folder, root, alias, inward, outward, key, tree, cache, asked: request, ...fresh }
    } catch (error) {
      await destroy({ folder })
      throw error
    }
  }

  async function destroy({ folder }: Pick<Directory, 'folder'>) {
    await removeAll(aliasOf(folder))
    await removeLeftovers(folder)
  }

  async function show(directory: Directory, { scope, stack, tree, signal }: DirectoryRequest) {
    const key = stackKey(scope.run, stack)
    const view = layered(stack.layers)
    const showTree = () => updateDirectory(objects, directory.root, directory.tree, tree, directory.inward)
    const isAffected = async () =>
      directory.untracked.hidden.length > 0 ||
      (await changedFiles(objects, directory.tree, tree)).some(({ path }) => collides(view, path))
    if (directory.stack === key && !(await isAffected())) await showTree()
    else directory.untracked = await showUntracked(objects, directory, { view, tree, signal }, showTree)
    Object.assign(directory, { tree, stack: key })
  }

  /** A reused directory may hold an edit with an old time, which a build would take for done. */
  async function touchChanged({ root }: Directory, { stack, origin, tree }: DirectoryRequest) {
    const builtFrom = stack.builtFrom ?? origin.tree
    const now = new Date()
    for (const { path, after } of await changedFiles(
      objects,
      objects.has(builtFrom) ? builtFrom : EMPTY_TREE,
      tree,
    )) {
      await pace()
      if (after && !after.leftOut) lutimesSync(join(root, path), now, now)
    }
  }

  /** Best is the branch's own last directory, since a build may have written its path anywhere. */
  function takeIdle({ scope, stack, tree }: DirectoryRequest, key: string) {
    const fitting = idle.filter((directory) => directory.key === key && objects.has(directory.tree))
    const directory =
      fitting.find(({ asked }) => asked.scope.branch === scope.branch) ??
      fitting.find((directory) => directory.stack === stackKey(scope.run, stack)) ??
      fitting.find((directory) => directory.tree === tree) ??
      fitting.at(-1)
    if (directory) idle.splice(idle.indexOf(directory), 1)
    return directory
  }

  const pool = {
    /** A directory that shows what is asked for: `own` if it can be. After a failure, that is gone too. */
    async take(request: DirectoryRequest, own?: Directory): Promise<Directory> {
      const key = JSON.stringify([request.projectPaths, request.origin.rules])
      const stays = own?.key === key && objects.has(own.tree)
      if (own && !stays) await destroy(own)
      const used = stays ? own : takeIdle(request, key)
      const directory = used ?? (await create(request, key))
      const goesOn = stays && own.stack === stackKey(request.scope.run, request.stack)
      try {
        if (!stays) directory.asked = { ...request, signal: undefined }
        await show(directory, request)
        if (!used) await directory.finder.restart(countFiles(directory))
        else if (!goesOn) await touchChanged(directory, request)
        return directory
      } catch (error) {
        await destroy(directory)
        throw error
      }
    },
    async giveBack(directory: Directory) {
      if (!directory.reusable || directory.hasStrays) return destroy(directory)
      idle.push(directory)
      for (const oldest of idle.splice(0, Math.max(0, idle.length - MAX_IDLE))) await destroy(oldest)
    },
    /** Takes a branch's writes out of its idle directory. */
    async revert(branch: BranchId) {
      const at = idle.findIndex(({ asked }) => asked.scope.branch === branch)
      const [directory] = at < 0 ? [] : idle.splice(at, 1)
      if (!directory) return
      // One that cannot be reverted is removed.
      await show(directory, directory.asked).catch(() => (directory.reusable = false))
      await pool.giveBack(directory)
    },
    async close() {
      for (const directory of idle.splice(0)) await destroy(directory)
    },
  }
  return pool
}
