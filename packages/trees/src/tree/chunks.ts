import { createHash } from 'node:crypto'
import { Readable } from 'node:stream'
import { promisify } from 'node:util'
import { deflateRaw, deflateRawSync } from 'node:zlib'
import { pace } from '@anabranch/concurrency'
import type { Hash, ObjectStore, PreparedObject } from '@anabranch/core'
import { listChunks, openChunks } from '@anabranch/store/codec'
import type { FileEntry } from './listing.ts'
import { hashBytes } from './objects.ts'

// A large file is stored as chunks and a list of them, so that it need never be in memory whole and its
// versions share what did not change. Its hash is that of its content, like any other file's.

/** Part of the store's format: a collection looks for the chunks only of files larger than this. */
const LARGEST_WHOLE_BYTES = 50_000_000
const CHUNK_BYTES = 1024 * 1024
const SAMPLE_BYTES = 16 * 1024

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>

export const isLarge = ({ size }: { size: number }) => size > LARGEST_WHOLE_BYTES

/** Any object's bytes, checked. The event loop keeps turning. */
export async function* readChunks(objects: ObjectStore, hash: Hash): AsyncGenerator<Uint8Array> {
  for (const chunk of openChunks(objects.readPrepared(hash), objects.readPrepared)) {
    yield chunk
    await pace()
  }
}

export const asStream = (chunks: AsyncIterable<Uint8Array>) =>
  Readable.toWeb(Readable.from(chunks, { objectMode: false })) as ReadableStream<Uint8Array>

/** An object to send: a stream if it is stored in chunks. */
export const downloadObject = (objects: ObjectStore, hash: Hash) =>
  objects.readPrepared(hash).encoding === 'chunks' ? asStream(readChunks(objects, hash)) : objects.read(hash)

/** Throws if an object is missing or damaged. */
export async function checkObject(objects: ObjectStore, hash: Hash) {
  for await (const _ of readChunks(objects, hash));
}

async function* inChunks(source: Bytes): AsyncGenerator<Uint8Array> {
  let parts: Uint8Array[] = []
  let room = CHUNK_BYTES
  for await (let rest of source) {
    for (; rest.length >= room; room = CHUNK_BYTES) {
      yield Buffer.concat([...parts, rest.subarray(0, room)])
      rest = rest.subarray(room)
      parts = []
    }
    parts.push(rest)
    room -= rest.length
  }
  if (room < CHUNK_BYTES) yield Buffer.concat(parts)
}

async function prepareChunk(hash: Hash, bytes: Uint8Array): Promise<PreparedObject> {
  // Most large files are compressed already, and deflating those is slow and gains nothing.
  const sample = bytes.subarray(0, SAMPLE_BYTES)
  if (deflateRawSync(sample, { level: 1 }).length >= sample.length)
    return { hash, encoding: 'raw', data: bytes }
  const data = await promisify(deflateRaw)(bytes, { level: 1, chunkSize: 256 * 1024 })
  return { hash, encoding: 'deflate', data }
}

/** Cuts bytes into chunks and hands each on. Returns the list of them, which stands for the whole. */
export async function splitIntoChunks(
  source: Bytes,
  onChunk: (chunk: { hash: Hash; size: number; prepare(): Promise<PreparedObject> }) => Promise<void>,
): Promise<{ list: PreparedObject; size: number }> {
  const whole = createHash('sha256')
  const hashes: Hash[] = []
  let size = 0
  for await (const bytes of inChunks(source)) {
    await pace()
    const hash = hashBytes(bytes)
    whole.update(bytes)
    hashes.push(hash)
    size += bytes.length
    await onChunk({ hash, size: bytes.length, prepare: () => prepareChunk(hash, bytes) })
  }
  return { list: listChunks(whole.digest('hex') as Hash, hashes), size }
}

export async function storeChunks(
  objects: ObjectStore,
  source: Bytes,
  type: FileEntry['type'],
): Promise<FileEntry> {
  const { list, size } = await splitIntoChunks(source, async ({ hash, prepare }) => {
    if (!objects.has(hash)) objects.writePrepared([await prepare()])
  })
  // It may have shrunk since its size was seen.
  if (isLarge({ size })) objects.writePrepared([list])
  else objects.write(Buffer.concat([...openChunks(list, objects.readPrepared)]))
  return { type, hash: list.hash, size }
}
