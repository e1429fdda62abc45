import { constants, fstatSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs'
import type { Hash, ObjectStore, PreparedObject } from '@anabranch/core'
import { damage, ENCODINGS, hashBytes, openChunks, prepareObject } from '@anabranch/store/codec'

// Each record is a hash (32 bytes), an encoding (1), a length (4) and the data.
const HEADER_BYTES = 37

/** A worker's objects, in one file that only grows. SQLite would need a build for each image. */
export function openPack(file: string): ObjectStore {
  const descriptor = openSync(file, constants.O_RDWR | constants.O_CREAT, 0o600)
  const index = new Map<Hash, { at: number; size: number; encoding: PreparedObject['encoding'] }>()
  const bytesAt = (at: number, size: number) => {
    const bytes = Buffer.alloc(size)
    readSync(descriptor, bytes, 0, size, at)
    return bytes
  }

  let end = 0
  for (const { size: length } = fstatSync(descriptor); end + HEADER_BYTES <= length; ) {
    const header = bytesAt(end, HEADER_BYTES)
    const [encoding, size] = [ENCODINGS[header.readUInt8(32)], header.readUInt32BE(33)]
    if (!encoding || end + HEADER_BYTES + size > length) break
    index.set(header.toString('hex', 0, 32) as Hash, { at: end + HEADER_BYTES, size, encoding })
    end += HEADER_BYTES + size
  }
  // A worker that was killed may have left half a record.
  ftruncateSync(descriptor, end)

  function put({ hash, encoding, data }: PreparedObject) {
    if (index.has(hash)) return
    const header = Buffer.alloc(HEADER_BYTES)
    header.write(hash, 'hex')
    header.writeUInt8(ENCODINGS.indexOf(encoding), 32)
    header.writeUInt32BE(data.length, 33)
    const record = Buffer.concat([header, data])
    try {
      for (let at = 0; at < record.length; )
        at += writeSync(descriptor, record, at, record.length - at, end + at)
    } catch (error) {
      ftruncateSync(descriptor, end)
      throw error
    }
    index.set(hash, { at: end + HEADER_BYTES, size: data.length, encoding })
    end += record.length
  }

  function readPrepared(hash: Hash): PreparedObject {
    const found = index.get(hash)
    if (!found) throw damage('missing-object', `Object ${hash} is missing from the worker.`)
    return { hash, encoding: found.encoding, data: bytesAt(found.at, found.size) }
  }

  return {
    has: (hash) => index.has(hash),
    read: (hash) => Buffer.concat([...openChunks(readPrepared(hash), readPrepared)]),
    readPrepared,
    write(bytes) {
      const hash = hashBytes(bytes)
      if (!index.has(hash)) put(prepareObject(bytes, hash))
      return hash
    },
    writePrepared: (objects) => objects.forEach(put),
    batch: (work) => work(),
  }
}
