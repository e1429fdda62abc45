import type { Hash, RunId } from '@anabranch/core'
import { fromBlob, toBlob } from './columns.ts'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'

// An import writes in many transactions. Until it finishes, each has a row that says what to take back:
// a range of steps, and the hashes of its new objects, end to end.
export const IMPORT_JOURNAL_SCHEMA = `
CREATE TABLE import_batches (
  id INTEGER PRIMARY KEY,
  run TEXT NOT NULL,
  after_step INTEGER NOT NULL,
  last_step INTEGER NOT NULL,
  objects BLOB NOT NULL
) STRICT;

CREATE TABLE import_shared_objects (hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;
`

const HASH_BYTES = 32

interface Batch {
  id: number
  run: RunId
  after: number
  last: number
  objects: Buffer
}

/** There is one import at a time. */
export function importJournal(db: Database, events: EventTable) {
  const transaction = transactionsOf(db)
  const lastStep = db.prepare<[], number | null>('SELECT max(seq) FROM steps').pluck()
  const countSteps = db.prepare<[number], number>('SELECT count(*) FROM steps WHERE seq > ?').pluck()
  const lastObject = db.prepare<[], number | null>('SELECT max(rowid) FROM objects').pluck()
  const objectsAfter = db.prepare<[number], Buffer>('SELECT hash FROM objects WHERE rowid > ?').pluck()
  const note = db.prepare(
    'INSERT INTO import_batches (run, after_step, last_step, objects) VALUES (?, ?, ?, ?)',
  )
  const latest = db.prepare<[], Batch>(
    'SELECT id, run, after_step AS after, last_step AS last, objects FROM import_batches ORDER BY id DESC LIMIT 1',
  )
  const share = db.prepare('INSERT OR IGNORE INTO import_shared_objects VALUES (?)')
  const dropObject = db.prepare(
    'DELETE FROM objects WHERE hash = ? AND hash NOT IN (SELECT hash FROM import_shared_objects)',
  )
  const BATCH_STEPS = 'FROM steps WHERE seq > @after AND seq <= @last'
  const takeBack = [
    `DELETE FROM spend WHERE (run, branch, step) IN (SELECT run, branch, id ${BATCH_STEPS})`,
    `DELETE ${BATCH_STEPS}`,
    'DELETE FROM import_batches WHERE id = @id',
    'DELETE FROM runs WHERE id = @run AND hidden AND NOT EXISTS (SELECT 1 FROM steps WHERE run = @run)',
  ].map((sql) => db.prepare(sql))
  const clear = ['import_batches', 'import_shared_objects'].map((table) => db.prepare(`DELETE FROM ${table}`))
  /** The objects that only the import needs so far. */
  const unshared = new Set<Hash>()
  let isInBatch = false

  function forget() {
    for (const statement of clear) statement.run()
    unshared.clear()
  }

  const isImporting = () => latest.get() !== undefined

  return {
    /** While this is true, some objects and steps are not yet reachable, and must not be collected. */
    isImporting,
    /** Runs `work` in a transaction, and notes the objects and steps that it adds. */
    importBatch<T>(run: RunId, work: () => T): { value: T; steps: number } {
      // A batch need not outlive a power cut. The sync that makes the import visible covers them all.
      // Checkpoints are rarer too, since every batch rewrites the same index pages.
      const maySkipSync = !db.inTransaction
      if (maySkipSync) db.exec('PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 4000')
      isInBatch = true
      try {
        return transaction(() => {
          const step = lastStep.get() ?? 0
          const object = lastObject.get() ?? 0
          const value = work()
          const hashes = objectsAfter.all(object)
          note.run(run, step, lastStep.get() ?? 0, Buffer.concat(hashes))
          for (const hash of hashes) unshared.add(fromBlob(hash))
          return { value, steps: countSteps.get(step) ?? 0 }
        })
      } finally {
        isInBatch = false
        if (maySkipSync) db.exec('PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 1000')
      }
    },
    /** A writer found this object already there and will rely on it, so no import may take it back. */
    noteReused(hash: Hash) {
      if (!isInBatch && unshared.has(hash)) share.run(toBlob(hash))
    },
    /** Call it in the transaction that makes the import visible. */
    finishImport(run: RunId) {
      forget()
      events.changed('graph', run)
    },
    /** Takes back the latest batch of an unfinished import, and with the last of its steps a run that it made. */
    takeBackBatch() {
      transaction(() => {
        const batch = latest.get()
        if (!batch) return
        for (const statement of takeBack) statement.run(batch)
        for (let at = 0; at < batch.objects.length; at += HASH_BYTES) {
          dropObject.run(batch.objects.subarray(at, at + HASH_BYTES))
        }
        if (!isImporting()) forget()
      })
    },
  }
}
