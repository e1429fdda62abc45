import type { Hash, ObjectStore, PreparedObject } from '@anabranch/core'
import { damage, ENCODINGS, hashBytes, openChunks, openPrepared, prepareObject } from './codec.ts'
import { type Database, transactionsOf } from './database.ts'
import type { ObjectsInUse } from './in-use.ts'

export interface ObjectTable extends ObjectStore {
  readJson<T>(hash: Hash): T
  writeJson(value: unknown): Hash
  count(): number
}

const decoder = new TextDecoder()

/** `onReuse` is told of each object that a writer finds already there. */
export function objectTable(db: Database, onReuse: (hash: Hash) => void, inUse: ObjectsInUse): ObjectTable {
  const batch = transactionsOf(db)
  const select = db
    .prepare<[Hash], [deflated: number, data: Buffer]>(
      'SELECT deflated, data FROM objects WHERE hash = unhex(?)',
    )
    .raw()
  const exists = db.prepare<[Hash]>('SELECT 1 FROM objects WHERE hash = unhex(?)').pluck()
  const insert = db.prepare('INSERT OR IGNORE INTO objects (hash, deflated, data) VALUES (unhex(?), ?, ?)')
  const count = db.prepare<[], number>('SELECT count(*) FROM objects').pluck()

  function has(hash: Hash): boolean {
    inUse.note(hash)
    const isThere = exists.get(hash) !== undefined
    if (isThere) onReuse(hash)
    return isThere
  }

  function put({ hash, encoding, data }: PreparedObject) {
    inUse.note(hash)
    if (insert.run(hash, ENCODINGS.indexOf(encoding), data).changes === 0) onReuse(hash)
  }

  function readPrepared(hash: Hash): PreparedObject {
    const row = select.get(hash)
    if (!row) throw damage('missing-object', `Object ${hash} is missing from the store.`)
    const [deflated, data] = row
    return { hash, encoding: ENCODINGS[deflated] ?? 'deflate', data }
  }

  function read(hash: Hash): Uint8Array {
    const object = readPrepared(hash)
    if (object.encoding !== 'chunks') return openPrepared(object)
    return Buffer.concat([...openChunks(object, readPrepared)])
  }

  function write(bytes: Uint8Array): Hash {
    const hash = hashBytes(bytes)
    if (!has(hash)) put(prepareObject(bytes, hash))
    return hash
  }

  return {
    has,
    read,
    readPrepared,
    write,
    batch,
    writePrepared: (objects) => batch(() => objects.forEach(put)),
    readJson: (hash) => JSON.parse(decoder.decode(read(hash))),
    writeJson: (value) => write(Buffer.from(JSON.stringify(value))),
    count: () => count.get() ?? 0,
  }
}
