import { mkdirSync, readdirSync, type Stats, unlinkSync } from 'node:fs'
import { pace } from '@anabranch/concurrency'
import type { Notice } from '@anabranch/core'
import { ancestorsOf, below, parentOf } from '@anabranch/trees'
import { copyAll, isOwn, linkKeyOf, tryClone, tryLink, unreadableNotice } from './copy.ts'
import { ifPresent, ifVisible, statOf, unlock } from './entries.ts'

export interface DiskEntry {
  /** Where it is on disk. */
  readonly place: string
  readonly stats: Stats
  /** An equal file, to which a copy may be a hard link. */
  readonly linkTo?: string
}

/** Files, symlinks and directories by their paths. A directory comes before what it holds. */
export type DiskEntries = Map<string, DiskEntry>

interface ListOptions {
  /** A place to leave out. */
  readonly skip?: string
  /** Makes directories readable and writable. Never for the user's own. */
  readonly unlock?: boolean
  /** A directory whose contents need no listing. */
  prune?(path: string): boolean
  readonly signal?: AbortSignal
}

/** Lists `paths` with all that is below them, and the directories above. `complete` is false if a copy would lack something. */
export async function listEntries(root: string, paths: readonly string[], options: ListOptions = {}) {
  const entries: DiskEntries = new Map()
  const notices: Notice[] = []
  let complete = true

  function add(path: string): DiskEntry | null {
    const place = `${root}/${path}`
    if (place === options.skip) return null
    const stats = ifVisible(() => statOf(place))
    if (!stats || !(stats.isFile() || stats.isDirectory() || stats.isSymbolicLink())) {
      complete = false
      return null
    }
    if (options.unlock) unlock(place, stats)
    const entry = { place, stats }
    entries.set(path, entry)
    return entry
  }

  const isDirectory = (path: string) => (entries.get(path) ?? add(path))?.stats.isDirectory()
  const pending = paths.filter((path) => ancestorsOf(path).reverse().every(isDirectory))
  for (const path of pending) {
    const pause = pace()
    if (pause) await pause.then(() => options.signal?.throwIfAborted())
    const entry = add(path)
    if (!entry?.stats.isDirectory() || options.prune?.(path)) continue
    const names = ifVisible(() => readdirSync(entry.place))
    if (!names) notices.push(unreadableNotice(path))
    for (const name of names ?? []) pending.push(below(path, name))
  }
  return { entries, notices, complete: complete && notices.length === 0 }
}

/** For each later name of a file, the place of the first one's copy. */
type Twins = ReadonlyMap<string, string>

/** From this size on, a copy is worth a process of its own. */
const CLONE_ENTRIES = 200
const CLONE_BYTES = 8_000_000

/** The large files, and the large directories that are wanted just as they lie on disk. */
async function cloneable(entries: DiskEntries, twins: Twins): Promise<Set<string>> {
  // A clone may hold a twin twice until it is linked again. For the few that pnpm makes, that beats copying file by file.
  const bytesOf = (paths: Iterable<string>) =>
    [...paths].reduce((sum, path) => sum + (entries.get(path)?.stats.size ?? 0), 0)
  const clonesTwins = bytesOf(twins.keys()) < bytesOf(entries.keys()) / 4
  const found = new Set<string>()
  const held = new Map<string, { direct: number; total: number }>()
  for (const [path, { place, stats, linkTo }] of [...entries].reverse()) {
    await pace()
    const { direct, total } = held.get(path) ?? { direct: 0, total: 0 }
    // As root, `cp -p` would keep another owner.
    if (linkTo || !isOwn(stats) || (!clonesTwins && twins.has(path))) continue
    if (stats.isDirectory() && ifVisible(() => readdirSync(place))?.length !== direct) continue
    if (total >= CLONE_ENTRIES || (stats.isFile() && stats.size >= CLONE_BYTES)) found.add(path)
    const parent = parentOf(path)
    if (entries.get(parent)?.place !== parentOf(place)) continue
    const sum = held.get(parent) ?? { direct: 0, total: 0 }
    held.set(parent, { direct: sum.direct + 1, total: sum.total + total + 1 })
  }
  return found
}

/** A file with several names is copied once, and its other names are linked to that copy. */
function findTwins(entries: DiskEntries, target: string): Twins {
  const [copies, twins] = [new Map<string, string>(), new Map<string, string>()]
  for (const [path, { stats, linkTo }] of entries) {
    const key = linkTo ? null : linkKeyOf(stats)
    if (key === null) continue
    const first = copies.get(key)
    if (first) twins.set(path, first)
    else copies.set(key, `${target}/${path}`)
  }
  return twins
}

/** Copies entries to their paths under `target`, where nothing may be yet. Returns a notice for each that is unreadable. */
export async function copyEntries(entries: DiskEntries, target: string, signal?: AbortSignal) {
  const twins = findTwins(entries, target)
  const notices: Notice[] = []
  const large = await cloneable(entries, twins)
  const cloned = new Set<string>()
  mkdirSync(target, { recursive: true })
  for (const [path, { place, stats, linkTo = twins.get(path) }] of entries) {
    await pace()
    signal?.throwIfAborted()
    const to = `${target}/${path}`
    if (cloned.has(parentOf(path)) || (large.has(path) && (await tryClone(place, to, signal)))) {
      cloned.add(path)
      if (!linkTo || statOf(to)?.ino === statOf(linkTo)?.ino) continue
      unlock(parentOf(to))
      ifPresent(() => unlinkSync(to))
    }
    if (stats.isDirectory()) mkdirSync(to, { mode: stats.mode | 0o700 })
    else if (!(linkTo && tryLink(linkTo, to)))
      await copyAll(place, to, { onUnreadable: () => notices.push(unreadableNotice(path)) })
  }
  return notices
}
