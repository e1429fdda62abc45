import type { Hash, ObjectStore, PreparedObject } from '@anabranch/core'
import { damage, hashBytes, openPrepared, prepareObject } from './codec.ts'
import { toBlob } from './columns.ts'
import { type Database, transactionsOf } from './database.ts'
import type { ObjectsInUse } from './in-use.ts'

export interface ObjectTable extends ObjectStore {
  readJson<T>(hash: Hash): T
  writeJson(value: unknown): Hash
  count(): number
}

/** `onReuse` is told of each object that a writer finds already there. */
export function objectTable(db: Database, onReuse: (hash: Hash) => void, inUse: ObjectsInUse): ObjectTable {
  const batch = transactionsOf(db)
  const select = db.prepare<[Buffer], { deflated: number; data: Buffer }>(
    'SELECT deflated, data FROM objects WHERE hash = ?',
  )
  const exists = db.prepare<[Buffer]>('SELECT 1 FROM objects WHERE hash = ?')
  const insert = db.prepare('INSERT OR IGNORE INTO objects (hash, deflated, data) VALUES (?, ?, ?)')
  const count = db.prepare<[], number>('SELECT count(*) FROM objects').pluck()

  function has(hash: Hash): boolean {
    inUse.note(hash)
    const isThere = exists.get(toBlob(hash)) !== undefined
    if (isThere) onReuse(hash)
    return isThere
  }

  function put({ hash, encoding, data }: PreparedObject) {
    inUse.note(hash)
    if (insert.run(toBlob(hash), Number(encoding === 'deflate'), data).changes === 0) onReuse(hash)
  }

  function readPrepared(hash: Hash): PreparedObject {
    const row = select.get(toBlob(hash))
    if (!row) throw damage('missing-object', `Object ${hash} is missing from the store.`)
    return { hash, encoding: row.deflated ? 'deflate' : 'raw', data: row.data }
  }

  const read = (hash: Hash) => openPrepared(readPrepared(hash))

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
    readJson: (hash) => JSON.parse(new TextDecoder().decode(read(hash))),
    writeJson: (value) => write(Buffer.from(JSON.stringify(value))),
    count: () => count.get() ?? 0,
  }
}
