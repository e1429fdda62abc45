import { readlinkSync } from 'node:fs'
import { basename } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, Notice, ObjectReader } from '@anabranch/core'
import { ancestorsOf, below, isLeftOut, readListing } from '@anabranch/trees'
import { copyEntries, type DiskEntries } from '../disk/copy-entries.ts'
import { packageFolderOf } from '../ignored/generated.ts'
import type { UntrackedFiles } from '../project/untracked.ts'
import { statUntracked } from '../project/untracked.ts'
import { placeIn } from './repository.ts'

/** Written by merely using a project, so a change to one is no change. */
const CACHE =
  /^(\.cache|\.vite(-temp)?|\.vitest|\.tmp|\.turbo|__pycache__|\.(pytest|mypy|ruff)_cache|\.modules\.yaml|\.pnpm-workspace-state.*|\.DS_Store)$/

/** The topmost paths that lie beside a tree. */
export async function topmostIgnored(objects: ObjectReader, tree: Hash, files: UntrackedFiles) {
  const found: string[] = []
  const directories = [{ directory: '', tree }]
  for (const { directory, tree } of directories) {
    await pace()
    const listing = readListing(objects, tree)
    for (const name of new Set(files.list(directory))) {
      const [path, entry] = [below(directory, name), listing.get(name)]
      if (entry?.type === 'directory') directories.push({ directory: path, tree: entry.hash })
      else if ((!entry || isLeftOut(entry)) && files.locate(path) !== null) found.push(path)
    }
  }
  return found
}

/** Copies keep their size and time, so no content is read. */
async function differ(one: UntrackedFiles, other: UntrackedFiles, start: string): Promise<boolean> {
  const pending = [{ path: start, a: placeIn(one, start), b: placeIn(other, start) }]
  for (let next = pending.pop(); next; next = pending.pop()) {
    await pace()
    const { path, a, b } = next
    if (CACHE.test(basename(path))) continue
    if ([a, b].every((side) => !side || side.stats.isDirectory())) {
      for (const name of new Set([...(a ? one.list(path) : []), ...(b ? other.list(path) : [])])) {
        const inside = below(path, name)
        pending.push({
          path: inside,
          a: a && statUntracked(one, inside),
          b: b && statUntracked(other, inside),
        })
      }
    } else if (!a || !b) {
      // No copy holds a socket or a pipe.
      if ((a ?? b)?.stats.isFile() || (a ?? b)?.stats.isSymbolicLink()) return true
    } else if (a.stats.isSymbolicLink() && b.stats.isSymbolicLink()) {
      if (readlinkSync(a.place) !== readlinkSync(b.place)) return true
    } else if (a.stats.size !== b.stats.size || Math.abs(a.stats.mtimeMs - b.stats.mtimeMs) >= 1) return true
  }
  return false
}

interface IgnoredSides {
  /** The folder's, as the branch last saw them. */
  readonly seen: UntrackedFiles
  readonly own: UntrackedFiles
  readonly fresh: UntrackedFiles
}

/**
 * Chooses the ignored files and folders that a branch keeps: those that it changed and the folder did not.
 * One install writes many folders, such as a workspace's `node_modules`, and those go together.
 */
export async function chooseIgnored(
  { seen, own, fresh }: IgnoredSides,
  paths: { own: readonly string[]; fresh: readonly string[] },
) {
  const groupOf = (path: string) => packageFolderOf(path) ?? `/${path}`
  const changed = new Map<string, string[]>()
  for (const path of paths.own)
    if (await differ(own, seen, path))
      changed.set(groupOf(path), [...(changed.get(groupOf(path)) ?? []), path])
  const kept: string[] = []
  const lost: Notice[] = []
  for (const [group, members] of changed) {
    let hasMoved = false
    for (const path of new Set([...members, ...paths.fresh.filter((each) => groupOf(each) === group)]))
      hasMoved ||= await differ(fresh, seen, path)
    if (!hasMoved) kept.push(...members)
    for (const path of hasMoved ? members : []) {
      const advice = packageFolderOf(path)
        ? ' Packages that only the branch installed must be installed again.'
        : ''
      const message = `${path} changed in the folder too, so the folder's replaces the branch's.${advice}`
      lost.push({ code: 'ignored-replaced', message, path })
    }
  }
  return { kept, lost }
}

/** Makes a folder of hard links: to the branch's files at the `kept` paths, and to the folder's at the `others`. */
export async function joinIgnored(
  { own, fresh }: Omit<IgnoredSides, 'seen'>,
  { kept, others }: { kept: readonly string[]; others: readonly string[] },
  target: string,
  signal: AbortSignal,
) {
  const entries: DiskEntries = new Map()
  const isKept = new Set(kept)
  async function add(files: UntrackedFiles, start: string) {
    const pending = [...ancestorsOf(start).reverse(), start]
    const above = pending.length - 1
    for (const [index, path] of pending.entries()) {
      await pace()
      if (files === fresh && isKept.has(path)) {
        if (index < above) return
        continue
      }
      const found = statUntracked(files, path)
      if (!found) continue
      const { place, stats } = found
      if (index < above && !(entries.get(path)?.stats ?? stats).isDirectory()) return
      if (!entries.has(path))
        entries.set(path, { place, stats, linkTo: stats.isSymbolicLink() ? undefined : place })
      if (index >= above && stats.isDirectory() && entries.get(path)?.stats.isDirectory())
        for (const name of files.list(path)) pending.push(below(path, name))
    }
  }
  for (const path of kept) await add(own, path)
  for (const path of others) await add(fresh, path)
  return copyEntries(entries, target, signal)
}
