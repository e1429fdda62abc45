// A checkout's untracked files are a working copy of a stack. This brings a stack in, and saves what changed as a layer.

import { chmodSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, Notice, ObjectReader } from '@anabranch/core'
import { below, EMPTY_TREE, isLeftOut, parentOf, readListing, standsFor } from '@anabranch/trees'
import { nextTick } from '../disk/clock.ts'
import { copyEntries, type DiskEntries, listEntries } from '../disk/copy-entries.ts'
import { removeAll, removeIfEmpty, statOf, unlock } from '../disk/entries.ts'
import type { PathSwap } from '../disk/path-swap.ts'
import { type Changes, type Layer, type Layered, NO_CHANGES } from '../layers/layered.ts'
import type { Changed } from './changed-since.ts'
import { mayHoldPaths, repoint } from './repoint.ts'

/** An untracked entry of a checkout, or a directory above one. */
interface Copy {
  readonly directory: boolean
  /** Differs once the entry has been changed. */
  readonly stamp: Stamp
  /** Identifies the layer's file that it equals. Null if it is in no layer. */
  readonly source: string | null
  /** It is a directory, and all that is below it is untracked. */
  readonly whole?: boolean
  /** The key of the layers that such a directory equals, where it is known to. */
  readonly layers?: string
}

export interface WorkingCopy {
  /** A directory comes before what it holds. */
  readonly copies: ReadonlyMap<string, Copy>
  /** The stack's paths that are not there, since the tree has them. */
  readonly hidden: readonly string[]
  /** The topmost untracked paths, if `copies` comes from a listing that lacked nothing. */
  readonly paths?: readonly string[]
}

export const NO_UNTRACKED: WorkingCopy = { copies: new Map(), hidden: [] }

/** What is needed of a checkout here. */
export interface Folder {
  readonly folder: string
  readonly root: string
  readonly inward: PathSwap | undefined
  readonly outward: PathSwap | undefined
  readonly untracked: WorkingCopy
}

const modeOf = ({ mode }: Stats) => `${mode | 0o700}`

type Stamp = Pick<Stats, 'mode' | 'ino' | 'size' | 'mtimeMs' | 'ctimeMs'>

const stampOf = ({ mode, ino, size, mtimeMs, ctimeMs }: Stats): Stamp => ({
  mode,
  ino,
  size,
  mtimeMs,
  ctimeMs,
})

const isUnchanged = (stamp: Stamp, stats: Stats) =>
  stats.isDirectory()
    ? (stamp.mode | 0o700) === (stats.mode | 0o700)
    : stamp.ctimeMs === stats.ctimeMs &&
      stamp.mtimeMs === stats.mtimeMs &&
      stamp.size === stats.size &&
      stamp.ino === stats.ino

/** The same for every hard link to a layer's file, which a change time would not be. */
const identityOf = (stats: Stats) =>
  stats.isDirectory() ? modeOf(stats) : `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.birthtimeMs}`

const copyOf = (stats: Stats, source: string | null): Copy => ({
  directory: stats.isDirectory(),
  stamp: stampOf(stats),
  source,
})

async function repointEntries(root: string, entries: DiskEntries, swap: PathSwap | undefined) {
  const paths = [...entries].flatMap(([path, { stats }]) => (mayHoldPaths(path, stats) ? path : []))
  if (swap) await repoint(root, paths, swap)
}

/** A stack's entries as they show beside a tree, which wins where both have a path. `same` directories are not entered. */
async function entriesBeside(objects: ObjectReader, view: Layered, tree: Hash, { copies }: WorkingCopy) {
  const wanted: DiskEntries = new Map()
  const [hidden, shared, same] = [[] as string[], new Set<string>(), new Set<string>()]
  const directories = [{ directory: '', tree }]
  for (const { directory, tree } of directories) {
    const listing = readListing(objects, tree)
    for (const name of view.names(directory)) {
      await pace()
      const path = below(directory, name)
      const [found, entry] = [view.find(path), listing.get(name)]
      if (!found) continue
      const tracked = isLeftOut(entry) && standsFor(objects, entry, found.stats) ? undefined : entry
      if (tracked && !(tracked.type === 'directory' && found.stats.isDirectory())) {
        hidden.push(path)
        continue
      }
      wanted.set(path, found)
      if (tracked) shared.add(path)
      if (!found.stats.isDirectory()) continue
      if (!entry && copies.get(path)?.layers === view.keyOf(path)) same.add(path)
      else directories.push({ directory: path, tree: tracked?.hash ?? EMPTY_TREE })
    }
  }
  return { wanted, hidden, shared, same }
}

/** Divides copies into those below some directories, and the rest. */
function divide(copies: WorkingCopy['copies'], directories: ReadonlySet<string>) {
  const [inside, outside]: [[string, Copy][], [string, Copy][]] = [[], []]
  const within = new Set(directories)
  for (const item of copies) {
    const [path, { directory }] = item
    const isInside = within.has(parentOf(path))
    if (isInside && directory) within.add(path)
    if (isInside) inside.push(item)
    else outside.push(item)
  }
  return { inside, outside }
}

/** Makes a checkout show a stack beside `tree`, copying only what differs. `showTree` writes the tracked files. */
export async function showUntracked(
  objects: ObjectReader,
  { folder, root, inward, untracked }: Folder,
  { view, tree, signal }: { view: Layered; tree: Hash; signal?: AbortSignal },
  showTree: () => Promise<void>,
): Promise<WorkingCopy> {
  const { wanted, hidden, shared, same } = await entriesBeside(objects, view, tree, untracked)
  const { inside, outside } = divide(untracked.copies, same)
  const kept = new Map<string, Copy>()
  for (const [path, copy] of outside.reverse()) {
    await pace()
    const stats = wanted.get(path)?.stats
    if (copy.directory) {
      if (!stats?.isDirectory()) removeIfEmpty(join(root, path))
    } else if (stats && identityOf(stats) === copy.source) kept.set(path, copy)
    else await removeAll(join(root, path))
  }
  await showTree()

  const missing: DiskEntries = new Map()
  for (const [path, entry] of wanted) {
    if (kept.has(path)) continue
    await pace()
    const present = missing.has(parentOf(path)) ? null : statOf(join(root, path))
    if (present?.isDirectory() && entry.stats.isDirectory()) {
      if (!shared.has(path) && modeOf(present) !== modeOf(entry.stats))
        chmodSync(join(root, path), entry.stats.mode | 0o700)
      continue
    }
    if (present) await removeAll(join(root, path))
    missing.set(path, entry)
  }
  await copyEntries(missing, root, signal)
  for (const [path, { stats }] of missing) unlock(join(root, path), stats)
  await repointEntries(root, missing, inward)

  const copies = new Map<string, Copy>()
  for (const [path, entry] of wanted) {
    await pace()
    const stats = kept.has(path) ? null : statOf(join(root, path))
    const copy = stats ? copyOf(stats, identityOf(entry.stats)) : kept.get(path)
    const whole = copy?.directory && !shared.has(path)
    if (copy) copies.set(path, whole ? { ...copy, whole, layers: view.keyOf(path) } : copy)
  }
  for (const [path, copy] of inside) copies.set(path, copy)
  if (missing.size > 0) await nextTick(folder)
  return { copies, hidden }
}

export interface UntrackedChanges extends Changes {
  /** The working copy as it is now, in which what changed has no source. */
  readonly untracked: WorkingCopy
  /** False if the checkout holds something that no layer can, such as a socket. */
  readonly complete: boolean
}

/** Compares a checkout's untracked files, whose topmost paths are `paths`, with how they last were. */
export async function findChanges(
  { root, untracked }: Folder,
  paths: readonly string[],
  since: Changed | null,
): Promise<UntrackedChanges> {
  const isAsBefore = since && untracked.paths?.join('\0') === paths.join('\0') && !paths.some(since.within)
  if (isAsBefore) return { ...NO_CHANGES, untracked, complete: true }

  const pruned = new Set<string>()
  const prune = (path: string) =>
    Boolean(since && untracked.copies.get(path)?.whole && !since.within(path) && pruned.add(path))
  const { entries, complete } = await listEntries(root, paths, { unlock: true, prune })
  const { inside, outside } = divide(untracked.copies, pruned)
  const touched = new Set<string>()
  const touch = (path: string) => {
    for (let at = path; at !== '' && !touched.has(at); at = parentOf(at)) touched.add(at)
  }
  const isTopmost = (path: string) =>
    parentOf(path) === '' || entries.get(parentOf(path))?.stats.isDirectory()
  const gone = outside.flatMap(([path]) => (entries.has(path) ? [] : path))
  const removed = [...gone, ...untracked.hidden].filter(isTopmost)
  for (const path of removed) touch(parentOf(path))

  const tops = new Set(paths)
  const copies = new Map<string, Copy>()
  for (const [path, { stats }] of entries) {
    const before = untracked.copies.get(path)
    const same = before !== undefined && isUnchanged(before.stamp, stats)
    const copy = same ? before : copyOf(stats, null)
    const whole = tops.has(path) || copies.get(parentOf(path))?.whole
    copies.set(path, copy.directory ? { ...copy, whole } : copy)
    if (!same) touch(path)
  }
  for (const [path, copy] of copies)
    if (copy.layers && (touched.has(path) || !copy.whole || !complete))
      copies.set(path, { ...copy, layers: undefined })
  for (const [path, copy] of inside) copies.set(path, copy)
  const changed = new Map(touched.size === 0 ? [] : [...entries].filter(([path]) => touched.has(path)))
  return {
    untracked: { copies, hidden: [], paths: complete ? paths : undefined },
    changed,
    removed,
    complete,
  }
}

/** Writes changes as a layer at `root`, in which paths name the project and not the checkout. */
export async function writeLayer(
  { folder, outward }: Folder,
  { untracked, changed, removed }: UntrackedChanges,
  root: string,
): Promise<{ layer: Layer; untracked: WorkingCopy; notices: Notice[] }> {
  const notices = await copyEntries(changed, root)
  await repointEntries(root, changed, outward)
  const copies = new Map(untracked.copies)
  for (const [path, { stats }] of changed) {
    await pace()
    const saved = statOf(join(root, path))
    if (saved) copies.set(path, { ...copies.get(path), ...copyOf(stats, identityOf(saved)) })
  }
  await nextTick(folder)
  return { layer: { root, opaque: removed }, untracked: { ...untracked, copies }, notices }
}
