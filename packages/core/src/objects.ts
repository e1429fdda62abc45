import type { Hash } from './ids.ts'

export interface ObjectReader {
  /** The object's bytes, checked against its hash. Throws `missing-object` or `damaged-object`. */
  read(hash: Hash): Uint8Array
}

/** An object that was hashed and compressed elsewhere, such as in a worker thread. */
export interface PreparedObject {
  hash: Hash
  /** `deflate` is raw deflate, without a zlib header. `chunks` is the hashes of the objects that make it up. */
  encoding: 'raw' | 'deflate' | 'chunks'
  data: Uint8Array
}

export interface ObjectStore extends ObjectReader {
  has(hash: Hash): boolean
  write(bytes: Uint8Array): Hash
  /** Stores a batch in one transaction. It blocks, so keep batches to a few megabytes. */
  writePrepared(objects: readonly PreparedObject[]): void
  /** The object as it is stored, unchecked, for a worker thread to inflate and verify. */
  readPrepared(hash: Hash): PreparedObject
  /** Runs `work`, and commits its writes together with one sync. */
  batch<T>(work: () => T): T
}
