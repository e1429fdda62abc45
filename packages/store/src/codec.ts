// No SQL here, so that worker threads can load it without the database.
import { createHash, hash as digest } from 'node:crypto'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { AnabranchError, type Hash, type PreparedObject } from '@anabranch/core'

export const hashBytes = (bytes: Uint8Array | string) => digest('sha256', bytes) as Hash

/** Past this size the fastest level is used, since the caller may be holding up the event loop. */
const THOROUGH_BYTES = 64 * 1024

/** zlib would take 16 KB for the smallest output, and most objects are small. */
const chunkFor = (expected: number) => Math.min(Math.max(expected, 256), 256 * 1024)

export function prepareObject(bytes: Uint8Array, hash = hashBytes(bytes)): PreparedObject {
  const level = bytes.length > THOROUGH_BYTES ? 1 : 6
  const data = deflateRawSync(bytes, { level, chunkSize: chunkFor(bytes.length) })
  return data.length < bytes.length
    ? { hash, encoding: 'deflate', data }
    : { hash, encoding: 'raw', data: bytes }
}

/** Inflates an object, and checks it against its hash. */
export function openPrepared({ hash, encoding, data }: PreparedObject): Uint8Array {
  let bytes = data
  try {
    if (encoding === 'deflate') bytes = inflateRawSync(data, { chunkSize: chunkFor(data.length * 4) })
  } catch (cause) {
    throw damage('damaged-object', `Object ${hash} cannot be unpacked.`, cause)
  }
  if (hashBytes(bytes) !== hash) throw mismatch(hash)
  return bytes
}

/** By the number in the `deflated` column. */
export const ENCODINGS = ['raw', 'deflate', 'chunks'] as const

export const listChunks = (hash: Hash, chunks: readonly Hash[]): PreparedObject => ({
  hash,
  encoding: 'chunks',
  data: Buffer.from(chunks.join(''), 'hex'),
})

/** None for an object that is stored in one piece. */
export const chunksOf = ({ encoding, data }: PreparedObject) =>
  encoding === 'chunks' ? ((Buffer.from(data).toString('hex').match(/.{64}/g) ?? []) as Hash[]) : []

/** An object's bytes, a chunk at a time. Each chunk is checked as it comes, and the whole after the last. */
export function* openChunks(
  object: PreparedObject,
  readPrepared: (hash: Hash) => PreparedObject,
): Generator<Uint8Array> {
  if (object.encoding !== 'chunks') return yield openPrepared(object)
  const whole = createHash('sha256')
  for (const hash of chunksOf(object)) {
    const bytes = openPrepared(readPrepared(hash))
    whole.update(bytes)
    yield bytes
  }
  if (whole.digest('hex') !== object.hash) throw mismatch(object.hash)
}

const mismatch = (hash: Hash) => damage('damaged-object', `Object ${hash} does not match its checksum.`)

export const damage = (code: string, message: string, cause?: unknown) =>
  new AnabranchError(code, message, {
    hint: 'Restore the data folder from a backup, or fork from a step that does not need it.',
    kind: 'conflict',
    cause,
  })
