import { createHash } from 'node:crypto'
import { inflateRawSync } from 'node:zlib'
import { AnabranchError, type Hash, type ObjectStore, type PreparedObject } from '@anabranch/core'

export const hashBytes = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex') as Hash

const damaged = (hash: Hash, cause?: unknown) =>
  new AnabranchError('damaged-object', `Object ${hash} does not match its checksum.`, {
    hint: 'Restore the data folder from a backup, or fork from a step that does not need it.',
    kind: 'internal',
    cause,
  })

/** Inflates and verifies an object, in any thread. */
export function openPrepared({ hash, encoding, data }: PreparedObject): Uint8Array {
  let bytes = data
  try {
    if (encoding === 'deflate') bytes = inflateRawSync(data)
  } catch (cause) {
    throw damaged(hash, cause)
  }
  if (hashBytes(bytes) !== hash) throw damaged(hash)
  return bytes
}

export interface StagedObjects extends ObjectStore {
  /** Writes what was staged to the store beneath. */
  commit(): void
}

/** Holds writes in memory over another store, or over nothing, so that a dry run leaves no trace. */
export function stageObjects(beneath?: ObjectStore): StagedObjects {
  const staged = new Map<Hash, Uint8Array>()
  const below = (hash: Hash) => {
    if (beneath) return beneath
    throw new AnabranchError('missing-object', `Object ${hash} is missing.`, {
      hint: 'Write an object before reading it.',
      kind: 'internal',
    })
  }
  return {
    has: (hash) => staged.has(hash) || (beneath?.has(hash) ?? false),
    read: (hash) => staged.get(hash) ?? below(hash).read(hash),
    readPrepared(hash) {
      const data = staged.get(hash)
      return data ? { hash, encoding: 'raw', data } : below(hash).readPrepared(hash)
    },
    write(bytes) {
      const hash = hashBytes(bytes)
      staged.set(hash, bytes)
      return hash
    },
    writePrepared(objects) {
      for (const object of objects) staged.set(object.hash, openPrepared(object))
    },
    batch: (work) => work(),
    commit() {
      beneath?.batch(() => {
        for (const bytes of staged.values()) beneath.write(bytes)
      })
    },
  }
}
