import { inflateRawSync } from 'node:zlib'
import { pace, queues } from '@anabranch/concurrency'
import { type Hash, type ObjectStore, type PreparedObject, toAnabranchError } from '@anabranch/core'
import { chunksOf, hashBytes, openChunks } from '@anabranch/store/codec'
import { EMPTY_TREE, type FileEntry, readListing } from '@anabranch/trees'
import type { Limits } from '@anabranch/workspace'
import { Bytes } from '../wire/frames.ts'
import type { WireObject } from '../wire/requests.ts'
import type { Connection } from './connection.ts'

const BATCH_BYTES = 4_000_000
const BATCH_HASHES = 5000
const LARGEST_OBJECT_BYTES = 64_000_000
const MAX_DEPTH = 2048

class InvalidObjects extends Error {}

interface Extent {
  files: number
  bytes: number
}

/** Moves trees to and from one worker. An object crosses only if the other side lacks it. */
export function objectExchange(connection: Connection, objects: ObjectStore, limits: Limits) {
  /** What the worker has. For a directory, that includes all below it. */
  const held = new Set<Hash>()
  /** Directories that are known to be whole and valid here. */
  const checked = new Map<Hash, Extent>()
  const inTurn = queues()

  async function lacking(hashes: Iterable<Hash>): Promise<Hash[]> {
    const unknown = [...new Set(hashes)].filter((hash) => !held.has(hash))
    if (unknown.length === 0) return []
    const lacked = new Set(await connection.call('lacks', { hashes: unknown }))
    for (const hash of unknown) if (!lacked.has(hash)) held.add(hash)
    return unknown.filter((hash) => lacked.has(hash))
  }

  async function send(hashes: readonly Hash[]) {
    let batch: WireObject[] = []
    let size = 0
    for (const [index, hash] of hashes.entries()) {
      await pace()
      const object = objects.readPrepared(hash)
      await send(await lacking(chunksOf(object)))
      batch.push({ hash, encoding: object.encoding, data: new Bytes(object.data) })
      size += object.data.length
      if (size < BATCH_BYTES && index < hashes.length - 1) continue
      await connection.call('put', { objects: batch })
      for (const sent of batch) held.add(sent.hash)
      batch = []
      size = 0
    }
  }

  async function push(tree: Hash) {
    const files: Hash[] = []
    const levels: Hash[][] = []
    for (let level = await lacking([tree]); level.length > 0; ) {
      levels.unshift(level)
      const directories: Hash[] = []
      for (const directory of level) {
        await pace()
        for (const { type, hash } of readListing(objects, directory).values())
          (type === 'directory' ? directories : files).push(hash)
      }
      level = await lacking(directories)
    }
    // The deepest first, so that a worker which has a directory has all that is in it.
    await send([...new Set([...(await lacking(files)), ...levels.flat()])])
  }

  async function sizeOf(object: PreparedObject): Promise<number> {
    if (object.encoding !== 'chunks') {
      const { data, encoding, hash } = object
      const bytes =
        encoding === 'raw' ? data : inflateRawSync(data, { maxOutputLength: LARGEST_OBJECT_BYTES })
      if (hashBytes(bytes) !== hash) throw new InvalidObjects('an object does not match its hash')
      return bytes.length
    }
    let size = 0
    for (const chunk of openChunks(object, objects.readPrepared)) {
      await pace()
      size += chunk.length
      if (size > limits.fileBytes) throw new InvalidObjects('a file is too large')
    }
    return size
  }

  /** `budget` is what is left of the bytes that one tree may bring. */
  async function fetch(wanted: Iterable<Hash>, budget: { bytes: number }, sizes?: Map<Hash, number>) {
    const missing = [...new Set(wanted)].filter((hash) => !objects.has(hash))
    for (let done = 0; done < missing.length; ) {
      const sent = await connection.call('get', { hashes: missing.slice(done, done + BATCH_HASHES) })
      if (sent.length === 0) throw new InvalidObjects('an object is missing')
      const batch = sent.map(({ hash, encoding, data }) => ({ hash, encoding, data: data.data }))
      for (const object of batch) {
        await pace()
        budget.bytes -= object.data.length
        if (object.hash !== missing[done++] || budget.bytes < 0)
          throw new InvalidObjects('it sent more than was asked for')
        if (object.encoding === 'chunks' && !sizes) throw new InvalidObjects('only a file can be in chunks')
        await fetch(chunksOf(object), budget)
        const size = await sizeOf(object).catch(asInvalid)
        if (sizes && sizes.get(object.hash) !== size) throw new InvalidObjects('a file has the wrong size')
      }
      objects.writePrepared(batch)
    }
  }

  async function pull(tree: Hash) {
    const budget = { bytes: 3 * limits.bytes }
    const listings = new Map<Hash, ReturnType<typeof readListing>>()
    const files: FileEntry[] = []
    const isNew = (hash: Hash) => !listings.has(hash) && !(checked.has(hash) && objects.has(hash))
    for (let [level, depth] = [[tree].filter(isNew), 0]; level.length > 0; depth++) {
      if (depth > MAX_DEPTH || files.length + listings.size > 4 * limits.files)
        throw new InvalidObjects('a tree is too large')
      await fetch(
        level.filter((hash) => hash !== EMPTY_TREE),
        budget,
      )
      const below = new Set<Hash>()
      for (const directory of level) {
        await pace()
        const listing = await Promise.resolve()
          .then(() => readListing(objects, directory))
          .catch(asInvalid)
        listings.set(directory, listing)
        for (const [name, entry] of listing) {
          if (name.toLowerCase() === '.git') throw new InvalidObjects("a tree holds git's own files")
          if (entry.type === 'directory') below.add(entry.hash)
          else files.push(entry)
        }
      }
      level = [...below].filter(isNew)
    }

    // A few listings that name each other often can stand for any number of files.
    const extents = new Map<Hash, Extent>()
    function measure(directory: Hash): Extent {
      const known = extents.get(directory) ?? checked.get(directory)
      if (known) return known
      const total = { files: 0, bytes: 0 }
      for (const entry of listings.get(directory)?.values() ?? []) {
        const { files, bytes } =
          entry.type === 'directory' ? measure(entry.hash) : { files: 0, bytes: entry.size }
        total.files += files + 1
        total.bytes += bytes
      }
      extents.set(directory, total)
      return total
    }
    const { files: count, bytes } = measure(tree)
    if (count > 10 * limits.files || bytes > 10 * limits.bytes)
      throw new InvalidObjects('a tree is too large')

    const sizes = new Map(files.map(({ hash, size }) => [hash, size]))
    await fetch(sizes.keys(), budget, sizes)
    for (const [hash, extent] of extents) checked.set(hash, extent)
    // An empty tree is no object, though an empty file has its hash.
    listings.delete(EMPTY_TREE)
    for (const hash of [...listings.keys(), ...sizes.keys()]) held.add(hash)
  }

  return {
    push: async (tree: Hash) =>
      void (tree === EMPTY_TREE || held.has(tree) || (await inTurn('', () => push(tree)))),
    /** Stores a tree of the worker's, having checked it as an archive's would be. */
    pull: (tree: Hash) =>
      pull(tree).catch((error) => {
        throw error instanceof InvalidObjects
          ? connection.distrust(`its files were refused, since ${error.message}`)
          : error
      }),
    /** Before objects are deleted here. */
    forget: () => checked.clear(),
  }
}

function asInvalid(error: unknown): never {
  throw error instanceof InvalidObjects
    ? error
    : new InvalidObjects(`one cannot be read (${toAnabranchError(error).message})`)
}
