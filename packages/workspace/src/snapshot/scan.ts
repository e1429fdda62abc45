import { forEachLimited, pace } from '@anabranch/concurrency'
import type { Hash, Notice, ObjectStore, PreparedObject } from '@anabranch/core'
import {
  below,
  changedFiles,
  EMPTY_TREE,
  type Entry,
  editTree,
  entryAt,
  hashBytes,
  inBatches,
  isLarge,
  isLeftOut,
  isSameStamp,
  type LeftOutNote,
  readListing,
  readNote,
  sizeAndTime,
  storeChunks,
  writeListing,
  writeNote,
} from '@anabranch/trees'
import { type ReadOutcome, readFailure, readFiles, streamFile } from '../disk/bulk.ts'
import { BULK_AT_ONCE, bulkPool, isBulk } from '../disk/bulk-pool.ts'
import { unreadableNotice } from '../disk/copy.ts'
import { statOf } from '../disk/entries.ts'
import type { PathSwap } from '../disk/path-swap.ts'
import { keepAbsent } from './absent.ts'
import { leaveOutExcess } from './excess.ts'
import { falseDeletions } from './false-deletions.ts'
import type { CachedDirectory, StatCache } from './stat-cache.ts'
import { type FoundDirectory, type FoundFile, type Walk, type WalkRequest, walkFolder } from './walk.ts'

export interface ScanRequest extends WalkRequest {
  readonly objects: ObjectStore
  /** Applied to the text files and symlinks that are read. */
  readonly swap?: PathSwap
  /** Whether a path that `tracked` left out was in the folder before. By default the cache tells. */
  wasOnDisk?(path: string): boolean
}

export interface Scan extends Omit<Walk, 'root'> {
  readonly tree: Hash
  /** The very cache that was given, if nothing has changed. */
  readonly cache: StatCache
}

type ReadEntries = Map<FoundFile, Entry | 'gone' | 'unreadable'>

const NO_CACHE: StatCache = new Map()

/** Records a folder as a tree, reading only the files that the cache cannot vouch for. */
export async function scanFolder(request: ScanRequest): Promise<Scan> {
  const { objects, tracked } = request
  const first = await scanOnce(request)
  if (!first.lacksFiles) return first
  const { hidden, moved } = await falseDeletions(request, first)
  const scan =
    moved.length === 0 ? first : await scanOnce({ ...request, tracked: editTree(objects, tracked, moved) })
  return hidden.length === 0 ? scan : { ...scan, tree: editTree(objects, scan.tree, hidden), ordinary: false }
}

async function scanOnce(request: ScanRequest): Promise<Scan & { lacksFiles: boolean }> {
  const { root, ...walk } = await leaveOutExcess(request, await walkFolder(request))
  const cachedTree = request.cache?.get('')?.hash
  // The cache names objects, and a collection may have removed them since.
  const cache = request.cache && cachedTree && request.objects.has(cachedTree) ? request.cache : NO_CACHE
  const writer = batchWriter(request.objects)
  const read = await readChanged(request, await filesToRead(root, cache), writer, walk.fileCount)
  const notices: Notice[] = [...walk.notices]
  for (const [{ path }, entry] of read) {
    if (entry !== 'unreadable') continue
    notices.push(unreadableNotice(path))
    if (!request.isProject) walk.untracked.push(path)
  }
  const built = await buildTree(request, root, cache, read, writer)
  writer.flush()
  // The user's own folder counts as it is.
  const changes = request.isProject ? [] : await changedFiles(request.objects, request.tracked, built.tree)
  const removed = changes.filter(({ after }) => !after)
  return {
    ...walk,
    ...built,
    tree: keepAbsent(request, root, built.tree, removed),
    lacksFiles: removed.length > 0,
    notices,
    ordinary: walk.ordinary && notices.length === walk.notices.length,
  }
}

/** The cache of a directory that was just written from `request.tracked`, so that nothing needs reading. */
export async function cacheOfCheckout(request: WalkRequest): Promise<StatCache> {
  const cache = new Map<string, CachedDirectory>()
  const visit = async (directory: FoundDirectory, hash: Hash) => {
    await pace()
    const stamps = new Map<string, string | null>()
    for (const [name, entry] of readListing(request.objects, hash)) {
      const inner = directory.directories.get(name)
      if (inner && entry.type === 'directory') await visit(inner, entry.hash)
      stamps.set(name, entry.type === 'directory' ? entry.hash : (directory.files.get(name)?.stamp ?? null))
    }
    cache.set(directory.path, { hash, stamps, passes: directory.passes })
  }
  await visit((await walkFolder(request)).root, request.tracked)
  return cache
}

async function filesToRead(root: FoundDirectory, cache: StatCache): Promise<FoundFile[]> {
  const changed: FoundFile[] = []
  const directories = [root]
  for (const directory of directories) {
    await pace()
    const stamps = cache.get(directory.path)?.stamps
    for (const [name, file] of directory.files) {
      if (file.stamp === null || stamps?.get(name) !== file.stamp) changed.push(file)
    }
    for (const inner of directory.directories.values()) directories.push(inner)
  }
  return changed
}

type BatchWriter = ReturnType<typeof batchWriter>

/** Gathers objects into few transactions, in the order given, so that a listing is never stored before its files. */
function batchWriter(objects: ObjectStore) {
  let batch: PreparedObject[] = []
  let bytes = 0
  const flush = () => {
    if (batch.length > 0) objects.writePrepared(batch)
    batch = []
    bytes = 0
  }
  const add = (object: PreparedObject) => {
    bytes += object.data.length
    if (batch.push(object) >= 512 || bytes > 2_000_000) flush()
    return object.hash
  }
  return { add, flush, write: (data: Uint8Array) => add({ hash: hashBytes(data), encoding: 'raw', data }) }
}

async function readChanged(request: ScanRequest, changed: FoundFile[], writer: BatchWriter, total: number) {
  const { objects, root, swap, signal } = request
  const entries: ReadEntries = new Map()
  for (const file of changed.filter(isLarge)) {
    const source = streamFile(`${root}/${file.path}`, signal)
    entries.set(file, await storeChunks(objects, source, file.type).catch(readFailure))
  }
  const files = changed.filter((file) => !isLarge(file))
  const store = (batch: FoundFile[], { files: outcomes, data }: ReadOutcome) => {
    let at = 0
    for (const [index, file] of batch.entries()) {
      const outcome = outcomes[index] ?? 'gone'
      if (typeof outcome === 'string') {
        entries.set(file, outcome)
        continue
      }
      const { hash, size, encoding, storedSize } = outcome
      writer.add({ hash, encoding, data: data.subarray(at, at + storedSize) })
      at += storedSize
      entries.set(file, { type: file.type, hash, size })
    }
  }
  if (isBulk(files.map((file) => file.size))) {
    const batches = inBatches(files, (file) => file.size)
    await forEachLimited(batches, BULK_AT_ONCE, async (batch) => {
      signal?.throwIfAborted()
      const outcome = await bulkPool.run('readFiles', { root, swap, files: batch })
      await pace()
      store(batch, outcome)
      request.onProgress?.(total - changed.length + entries.size, total)
    })
  } else {
    for (const file of files) {
      await pace()
      store([file], readFiles({ root, swap, files: [file] }))
    }
    request.onProgress?.(total, total)
  }
  return entries
}

async function buildTree(
  { objects, tracked, root: folder, isProject = false }: ScanRequest,
  root: FoundDirectory,
  cache: StatCache,
  read: ReadEntries,
  writer: BatchWriter,
) {
  const next = new Map<string, CachedDirectory>()
  let changed = false

  /** The entry stays as it was while the path seems to, so that it shows as no change. */
  function leftOutEntry(path: string, { reason, stamp }: Omit<LeftOutNote, 'inProject'>): Entry {
    const before = entryAt(objects, tracked, path)
    const note = isLeftOut(before) && readNote(objects, before)
    if (before && note && note.reason === reason && isSameStamp(note.stamp, stamp)) return before
    return writeNote(writer.write, { reason, stamp, inProject: isProject })
  }

  function unreadableEntry(path: string): Entry | 'gone' {
    const stats = statOf(`${folder}/${path}`)
    return stats ? leftOutEntry(path, { reason: 'unreadable-file', stamp: sizeAndTime(stats) }) : 'gone'
  }

  function listingOf(
    directory: FoundDirectory,
    listing: Map<string, Entry>,
    stamps: Map<string, string | null>,
  ) {
    const cached = readListing(objects, cache.get(directory.path)?.hash ?? EMPTY_TREE)
    for (const [name, file] of directory.files) {
      const outcome = read.get(file) ?? cached.get(name)
      if (typeof outcome === 'string') stamps.set(name, null)
      const entry = outcome === 'unreadable' ? unreadableEntry(file.path) : outcome
      if (entry && entry !== 'gone') listing.set(name, entry)
    }
    return listing
  }

  async function build(directory: FoundDirectory): Promise<Hash> {
    const listing = new Map(directory.kept)
    const stamps = new Map<string, string | null>()
    for (const [name, note] of directory.leftOut)
      listing.set(name, leftOutEntry(below(directory.path, name), note))
    for (const name of listing.keys()) stamps.set(name, null)
    for (const [name, file] of directory.files) stamps.set(name, file.stamp)
    for (const [name, inner] of directory.directories) {
      const hash = await build(inner)
      if (hash === EMPTY_TREE) continue
      listing.set(name, { type: 'directory', hash })
      stamps.set(name, hash)
    }
    await pace()
    let known = cache.get(directory.path)
    if (!known || known.passes !== directory.passes || !sameStamps(known.stamps, stamps)) {
      known = {
        hash: writeListing(writer, listingOf(directory, listing, stamps)),
        stamps,
        passes: directory.passes,
      }
      changed = true
    }
    next.set(directory.path, known)
    return known.hash
  }

  const tree = await build(root)
  return { tree, cache: changed ? next : cache }
}

function sameStamps(a: CachedDirectory['stamps'], b: CachedDirectory['stamps']): boolean {
  if (a.size !== b.size) return false
  for (const [name, stamp] of a) if (stamp === null || b.get(name) !== stamp) return false
  return true
}
