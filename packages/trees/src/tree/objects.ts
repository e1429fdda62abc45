import { AnabranchError, type Hash, type ObjectStore } from '@anabranch/core'
import { hashBytes, openPrepared } from '@anabranch/store/codec'

export { hashBytes, openPrepared }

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
      // Only the chunks of large files come this way, and they are too much to hold. A collection takes the unused.
      if (beneath) return beneath.writePrepared(objects)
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
