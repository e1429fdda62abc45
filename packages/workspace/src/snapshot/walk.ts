import { readdirSync, type Stats } from 'node:fs'
import { pace } from '@anabranch/concurrency'
import { formatBytes, type Hash, type Notice, type ObjectReader } from '@anabranch/core'
import {
  below,
  type Entry,
  entryAt,
  type FileEntry,
  isLarge,
  isLeftOut,
  isSameStamp,
  type LeftOutNote,
  type Listing,
  readListing,
  readNote,
  sizeAndTime,
  subtreeOf,
} from '@anabranch/trees'
import { unreadableNotice } from '../disk/copy.ts'
import { fileTypeOf, ifPresent, ifVisible, isDenied, statOf, textAt } from '../disk/entries.ts'
import { type FindRepository, gitIndex, indexWrites, repositoriesInBranch } from './git-index.ts'
import { IGNORE_FILE, type IgnoreRules, ignoreRules, type OuterRules } from './ignore-rules.ts'
import { type Limits, sizeGuard } from './limits.ts'
import { type StatCache, stampOf } from './stat-cache.ts'

export interface WalkRequest {
  readonly objects: ObjectReader
  readonly root: string
  /** Its files count even where they are ignored. */
  readonly tracked: Hash
  readonly rules: OuterRules
  readonly limits: Limits
  readonly cache?: StatCache
  /** It is the user's own folder, which is refused as soon as it is past the limits. */
  readonly isProject?: boolean
  /** A path that is no part of the project: the data folder. */
  readonly skip?: string | null
  /** What git tracks counts too where it is ignored. By default only repositories within `root` are found. */
  readonly findRepository?: FindRepository
  /** Only what is in `upper` differs from `tracked`, except that the ignore rules of `ruleChanges` have changed. */
  readonly written?: { readonly upper: string; readonly ruleChanges: ReadonlySet<string> }
  /** Asked before a directory is read: the names in it that may differ from `tracked`, or null if all may. */
  changedIn?(directory: string): { has(name: string): boolean } | null
  readonly signal?: AbortSignal
  onProgress?(done: number, total: number | null): void
}

export interface FoundFile {
  readonly path: string
  readonly type: FileEntry['type']
  readonly size: number
  readonly stamp: string | null
}

export interface FoundDirectory {
  readonly path: string
  readonly files: Map<string, FoundFile>
  readonly directories: Map<string, FoundDirectory>
  /** Entries that stay as the tracked tree has them. */
  readonly kept: Map<string, Entry>
  readonly leftOut: Map<string, Omit<LeftOutNote, 'inProject'>>
  readonly rules: IgnoreRules
  /** The key of its ignore rules, or null if it holds a tracked file that they ignore. */
  passes: string | null
}

export interface Walk {
  readonly root: FoundDirectory
  readonly fileCount: number
  /** The topmost paths whose content no tree holds: ignored and left-out ones, `.git` and empty directories. */
  readonly untracked: string[]
  /** The directories that have a `.git`. */
  readonly repositories: string[]
  readonly notices: Notice[]
  /** Every tracked file and directory is as a checkout would make it. */
  readonly ordinary: boolean
}

interface Visit {
  readonly path: string
  readonly rules: IgnoreRules
  tracked(): Listing
  /** Whether entries that a command did not write need a look too. */
  readonly thorough: boolean
}

const ORDINARY_MODES = new Set([0o644, 0o664, 0o755, 0o775])

/** Finds which files a folder's tree holds, without reading them. */
export async function walkFolder(request: WalkRequest): Promise<Walk> {
  const { objects, root, limits, written } = request
  const found = { untracked: [] as string[], repositories: [] as string[], notices: [] as Notice[] }
  const count = request.isProject ? sizeGuard(limits) : undefined
  const index = gitIndex(
    request.findRepository ?? repositoriesInBranch((path) => `${root}/${path}`, request.rules.prefix),
    (notice) => found.notices.push(notice),
  )
  /** Paths that need a look although the command did not write them, since it may have added them to git. */
  const staged = new Set<string>()
  const now = Date.now()
  let fileCount = 0
  let largeBytes = 0
  let ordinary = true

  function lazyListing(entry: () => Entry | undefined): () => Listing {
    let listing: Listing | undefined
    return () => (listing ??= readListing(objects, subtreeOf(entry())))
  }

  function enter(visit: Visit, names: string[], touched: ReadonlySet<string> | null): Visit {
    if (names.includes('.git')) found.repositories.push(visit.path)
    const file = `${root}/${below(visit.path, IGNORE_FILE)}`
    const text = names.includes(IGNORE_FILE) && statOf(file)?.isFile() ? textAt(file) : null
    const rulesChanged = touched?.has(IGNORE_FILE) || written?.ruleChanges.has(visit.path) || false
    return {
      ...visit,
      rules: text === null ? visit.rules : visit.rules.with(visit.path, text),
      thorough: visit.thorough || rulesChanged,
    }
  }

  async function withStaged(visit: Visit, upper: string): Promise<Visit> {
    const wrote = indexWrites(root, upper, visit.path)
    const listingAt = (path: string) =>
      readListing(objects, subtreeOf(entryAt(objects, request.tracked, path)))
    if (wrote.index) for (const path of await index.beyond(visit.path, listingAt)) staged.add(path)
    return { ...visit, thorough: visit.thorough || wrote.worktrees }
  }

  async function visitDirectory(outside: Visit): Promise<FoundDirectory> {
    const { path } = outside
    const changed = request.changedIn?.(path)
    const names = ifPresent(() => readdirSync(`${root}/${path}`)) ?? []
    const touched = written ? new Set(ifVisible(() => readdirSync(`${written.upper}/${path}`))) : null
    const entered = enter(outside, names, touched)
    const visit = written && names.includes('.git') ? await withStaged(entered, written.upper) : entered
    const directory: FoundDirectory = {
      path,
      files: new Map(),
      directories: new Map(),
      kept: new Map(),
      leftOut: new Map(),
      rules: visit.rules,
      passes: visit.rules.key,
    }
    if (names.length === 0 && path !== '') found.untracked.push(path)
    for (const name of names) {
      if (changed && !changed.has(name)) {
        const entry = visit.tracked().get(name)
        if (entry) directory.kept.set(name, entry)
        continue
      }
      if (touched && !touched.has(name) && settleUntouched(visit, name, directory)) continue
      const pause = pace()
      if (pause) await pause
      try {
        const deeper = visitEntry(visit, name, directory)
        if (deeper) await deeper
      } catch (error) {
        if (!isDenied(error)) throw error
        leaveOut(name, directory, 'unreadable-file', unreadableNotice(below(path, name)).message)
      }
    }
    request.signal?.throwIfAborted()
    request.onProgress?.(fileCount, null)
    return directory
  }

  /** Most of what a command did not write needs no look at the disk. */
  function settleUntouched(visit: Visit, name: string, directory: FoundDirectory): boolean {
    const entry = visit.tracked().get(name)
    const path = below(visit.path, name)
    if (staged.has(path)) return false
    const rulesChanged = [...(written?.ruleChanges ?? [])].some((at) => `${at}/`.startsWith(`${path}/`))
    if ((visit.thorough || rulesChanged) && (!entry || entry.type === 'directory' || entry.leftOut))
      return false
    if (entry) directory.kept.set(name, entry)
    return true
  }

  function visitEntry(visit: Visit, name: string, directory: FoundDirectory): Promise<void> | undefined {
    const path = below(visit.path, name)
    if (path === request.skip) return undefined
    if (name === '.git') return void found.untracked.push(path)
    const stats = statOf(`${root}/${path}`)
    if (!stats) {
      if (!name.includes('\uFFFD') || visit.rules.ignores(path, false)) return undefined
      const message = `${path} was left out, since its name is not valid UTF-8. Rename it to have it recorded.`
      return void leaveOut(name, directory, 'unsupported-name', message)
    }
    if (passedBefore(visit, name, stats) || !visit.rules.ignores(path, stats.isDirectory())) {
      return take(visit, name, stats, directory)
    }
    return takeIfTracked(visit, name, stats, directory)
  }

  /** Matching every file against every rule would cost more than the rest of the walk. */
  function passedBefore({ path, rules }: Visit, name: string, stats: Stats): boolean {
    const cached = request.cache?.get(path)
    // Of all stamps, only a file's has a space.
    return cached?.passes === rules.key && stats.isFile() && cached.stamps.get(name)?.includes(' ') === true
  }

  async function takeIfTracked(visit: Visit, name: string, stats: Stats, directory: FoundDirectory) {
    const path = below(visit.path, name)
    const before = visit.tracked().get(name)
    const stays =
      before !== undefined && !isLeftOut(before) && (before.type === 'directory') === stats.isDirectory()
    if (!stays && !(await index.has(path, stats.isDirectory()))) return void found.untracked.push(path)
    directory.passes = null
    await take(visit, name, stats, directory)
  }

  function take(
    visit: Visit,
    name: string,
    stats: Stats,
    directory: FoundDirectory,
  ): Promise<void> | undefined {
    const path = below(visit.path, name)
    if (!stats.isSymbolicLink() && !ORDINARY_MODES.has(stats.mode & 0o777)) ordinary = false
    if (stats.isDirectory()) {
      const tracked = lazyListing(() => visit.tracked().get(name))
      // The tree knows nothing of what is in a folder that was left out.
      const thorough = visit.thorough || (written !== undefined && isLeftOut(visit.tracked().get(name)))
      return visitDirectory({ ...visit, path, tracked, thorough }).then(
        (inner) => void directory.directories.set(name, inner),
      )
    }
    if (!stats.isFile() && !stats.isSymbolicLink()) {
      leaveOut(name, directory, 'special-file', `${path} was left out, since it is a socket, pipe or device.`)
    } else if (isTooLarge(visit, name, stats)) {
      const why =
        stats.size > limits.fileBytes
          ? `it is over ${formatBytes(limits.fileBytes)}`
          : `the large files together are over ${formatBytes(limits.bytes)} (ANABRANCH_MAX_MB)`
      const message = `${path} (${formatBytes(stats.size)}) is not recorded, since ${why}. Commands still see it.`
      leaveOut(name, directory, 'file-too-large', message, sizeAndTime(stats))
    } else {
      count?.(path, isLarge(stats) ? 0 : stats.size)
      if (isLarge(stats)) largeBytes += stats.size
      fileCount++
      directory.files.set(name, {
        path,
        type: fileTypeOf(stats),
        size: stats.size,
        stamp: stampOf(stats, now),
      })
    }
    return undefined
  }

  function isTooLarge(visit: Visit, name: string, stats: Stats): boolean {
    if (stats.size > limits.fileBytes) return true
    if (!isLarge(stats)) return false
    // A file that nobody touched must not come and go as others use up the allowance.
    const before = visit.tracked().get(name)
    if (isLeftOut(before) && isSameStamp(readNote(objects, before).stamp, sizeAndTime(stats))) return true
    if (before && before.type !== 'directory' && isLarge(before)) return false
    return largeBytes + stats.size > limits.bytes
  }

  function leaveOut(
    name: string,
    directory: FoundDirectory,
    reason: LeftOutNote['reason'],
    message: string,
    stamp = '',
  ) {
    const path = below(directory.path, name)
    directory.leftOut.set(name, { reason, stamp })
    // Of the project's left-out paths, only large files can be copied to a branch.
    if (!request.isProject || reason === 'file-too-large') found.untracked.push(path)
    found.notices.push({ code: reason, message, path })
    ordinary = false
  }

  const tracked = lazyListing(() => ({ type: 'directory', hash: request.tracked }))
  const top = await visitDirectory({ path: '', rules: ignoreRules(request.rules), tracked, thorough: false })
  return { ...found, root: top, fileCount, ordinary }
}
