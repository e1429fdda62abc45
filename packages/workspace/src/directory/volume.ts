import { chmodSync, mkdirSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import type { Files, Notice } from '@anabranch/core'
import { below, entryAt, type Listing, parentOf, readListing, subtreeOf } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { namesIn } from '../disk/entries.ts'
import { isShortOfSpace, watchSpace } from '../disk/space.ts'
import { addLayer } from '../layers/add-layer.ts'
import { NO_CHANGES } from '../layers/layered.ts'
import { sameFiles } from '../layers/parts.ts'
import { type Captured, type ProjectVolume, projectPaths } from '../layers/runner.ts'
import type { Stack } from '../layers/stacks.ts'
import { loadOrigin, type StoredOrigin } from '../project/origin.ts'
import { scanFolder } from '../snapshot/scan.ts'
import { countFiles, type Directory, type directoryPool, stackKey } from './checkouts.ts'
import { findChanges, writeLayer } from './untracked.ts'

export const layersOf = ({ name }: Stack) => `directory:${name}`

interface Dependencies {
  readonly pool: ReturnType<typeof directoryPool>
  stackOf(scope: Scope, files: Files, signal?: AbortSignal): Promise<{ stack: Stack; notices: Notice[] }>
  /** The directories that checkouts have. */
  readonly open: Set<Directory>
}

/** Scans what processes wrote, and updates `directory` to match. Its `stack` becomes null if untracked files changed. */
async function inspect({ objects, limits }: Context, directory: Directory, { rules }: StoredOrigin) {
  const { root, cache, outward: swap, tree: tracked, untracked: before } = directory
  // A command may have removed or locked its own directory. A needless `chmod` would count as a change to it.
  mkdirSync(root, { recursive: true })
  if ((statSync(root).mode & 0o7777) !== 0o755) chmodSync(root, 0o755)
  const wasOnDisk = (path: string) => before.copies.has(path) || directory.leftOut.has(path)
  const ignored = namesIn(root).filter((name) => before.copies.get(name)?.whole)
  const found = await directory.finder.take(countFiles(directory), ignored)
  const since = directory.isOrdinary && cache.size > 0 ? found : null
  const readWhole = new Set<string>()
  const trackedBelow = new Map<string, Listing>()
  function isTracked(path: string) {
    if (path === '') return true
    const parent = parentOf(path)
    if (!trackedBelow.has(parent))
      trackedBelow.set(parent, readListing(objects, subtreeOf(entryAt(objects, tracked, parent))))
    return trackedBelow.get(parent)?.get(basename(path))?.type === 'directory'
  }
  function changedIn(path: string) {
    // The scan must come upon the untracked paths, to tell whether they still are.
    const needsLook = (at: string) => before.copies.has(at) || since?.within(at) === true
    if (isTracked(path) && !since?.hasOtherNames(path))
      return { has: (name: string) => needsLook(below(path, name)) }
    readWhole.add(path)
    return null
  }
  const request = { objects, limits, root, tracked, cache, swap, rules, wasOnDisk }
  const scan = await scanFolder(since ? { ...request, changedIn } : request)
  const changes = await findChanges(directory, scan.untracked, since)
  const unchanged = changes.changed.size === 0 && changes.removed.length === 0
  Object.assign(directory, {
    tree: scan.tree,
    cache: since
      ? new Map([...cache, ...[...scan.cache].filter(([path]) => readWhole.has(path))])
      : scan.cache,
    isOrdinary: scan.ordinary && changes.complete,
    leftOut: new Set(scan.notices.flatMap(({ path }) => path ?? [])),
    untracked: changes.untracked,
    stack: unchanged ? directory.stack : null,
    reusable: scan.ordinary && changes.complete,
  })
  const notices: Notice[] = scan.notices.filter(({ path }) => !path || !before.copies.has(path))
  return { changes: unchanged ? null : changes, notices }
}

/** A checkout's project, in a real directory from the pool. */
export function projectDirectory(
  context: Context,
  scope: Scope,
  { pool, stackOf, open }: Dependencies,
): ProjectVolume {
  let held: { directory: Directory; stack: Stack; origin: StoredOrigin; files: Files } | undefined
  /** Processes may have written there since the last capture. */
  let unread = false
  let failed = false

  function current() {
    if (!held) throw new Error('The directory shows nothing.')
    return held
  }

  async function record(): Promise<Captured> {
    const state = current()
    const { directory, stack, origin } = state
    const space = watchSpace(context.root)
    const { changes, notices } = await inspect(context, directory, origin)
    space.check()
    if (changes) {
      state.stack = await addLayer(context, scope, { ...stack, builtFrom: directory.tree }, async (root) => {
        const written = await writeLayer(directory, changes, root)
        space.check()
        directory.untracked = written.untracked
        directory.reusable &&= written.notices.length === 0
        const named = new Set(notices.map(({ path }) => path))
        notices.push(...written.notices.filter(({ path }) => !path || !named.has(path)))
        return written.layer
      })
      directory.stack = stackKey(scope.run, state.stack)
    }
    state.files = { tree: directory.tree, layers: layersOf(state.stack) }
    return { files: state.files, notices, changes: changes ?? NO_CHANGES }
  }

  /** Gives up the directory, after scanning it or marking it as not reusable. */
  async function releaseDirectory(): Promise<Directory | undefined> {
    if (!held) return undefined
    const { directory, origin } = held
    held = undefined
    if (unread || failed) directory.reusable = false
    // If the scan fails, the directory stays marked as not reusable.
    if (unread && !failed && !directory.hasStrays && !isShortOfSpace(context.root))
      await inspect(context, directory, origin).catch(() => {})
    open.delete(directory)
    return directory
  }

  return {
    async show(files, signal) {
      const notices: Notice[] = []
      if (!held || !sameFiles(held.files, files)) {
        const found = await stackOf(scope, files, signal)
        const { stack } = found
        const origin = loadOrigin(context, scope.run, stack.origin)
        const request = { scope, stack, origin, signal, tree: files.tree, projectPaths: projectPaths(scope) }
        const directory = await pool.take(request, await releaseDirectory())
        open.add(directory)
        held = { directory, stack, origin, files }
        notices.push(...found.notices)
      }
      unread = true
      return notices
    },
    origin: () => current().origin,
    place() {
      const { directory } = current()
      const { root, alias, folder, inward, outward } = directory
      const onStrays = () => void Object.assign(directory, { hasStrays: true })
      return { root, source: alias ?? root, ceiling: folder, inward, outward, onStrays }
    },
    assume(files) {
      current().files = files
      current().directory.tree = files.tree
    },
    async capture(quiet) {
      failed = true
      const captured = await record()
      failed = false
      unread = !quiet
      return async () => captured
    },
    inUse: () => (held ? [layersOf(held.stack)] : []),
    async close() {
      const directory = await releaseDirectory()
      if (directory) await pool.giveBack(directory)
    },
  }
}
