import type { Hash, PreparedObject, RunId } from '@anabranch/core'
import { ENCODINGS } from './codec.ts'
import { fromBlob, toBlob } from './columns.ts'
import { type Database, transactionsOf } from './database.ts'

/** Enough for any client to catch up. One that is further behind loads everything again. */
const KEPT_EVENTS = 25_000

/** Reading and pruning the store as a whole. */
export function upkeepTable(db: Database) {
  const transaction = transactionsOf(db)
  const dropObject = db.prepare('DELETE FROM objects WHERE hash = ?')
  const dropEvents = db.prepare(`
    DELETE FROM events WHERE seq IN
      (SELECT seq FROM events WHERE seq < (SELECT max(seq) FROM events) - ${KEPT_EVENTS} LIMIT 5000)`)

  return {
    /** Newest first, so a directory listing comes before what it lists. */
    objectHashes: () =>
      db.prepare<[], Buffer>('SELECT hash FROM objects ORDER BY rowid DESC').pluck().all().map(fromBlob),
    *objects(): Generator<PreparedObject> {
      const rows = db.prepare<[], { hash: Buffer; deflated: number; data: Buffer }>(
        'SELECT hash, deflated, data FROM objects',
      )
      for (const { hash, deflated, data } of rows.iterate())
        yield { hash: fromBlob(hash), encoding: ENCODINGS[deflated] ?? 'deflate', data }
    },
    /**
     * Every hash that the text of any row holds, such as a check's output or an operation's trees. It
     * looks in all tables, so that nothing which a feature stores later can be collected by mistake.
     */
    *mentionedHashes(): Generator<Hash> {
      const columns = db
        .prepare<[], { table: string; column: string }>(`
          SELECT t.name AS "table", c.name AS "column" FROM pragma_table_list t, pragma_table_info(t.name) c
          WHERE t.type = 'table' AND c.type = 'TEXT' AND t.name NOT LIKE 'sqlite_%'`)
        .all()
      for (const { table, column } of columns) {
        const texts = db
          .prepare<[], string>(`SELECT "${column}" FROM "${table}" WHERE length("${column}") >= 64`)
          .pluck()
        for (const text of texts.iterate()) yield* (text.match(/\b[0-9a-f]{64}\b/g) ?? []) as Hash[]
      }
    },
    /** Hidden ones too. */
    runIds: () => db.prepare<[], RunId>('SELECT id FROM runs UNION SELECT run FROM steps').pluck().all(),
    /** What SQLite finds wrong with its own file. */
    faults: () =>
      db
        .prepare<[], string>('PRAGMA integrity_check(20)')
        .pluck()
        .all()
        .filter((line) => line !== 'ok'),
    removeObjects: (hashes: readonly Hash[]) =>
      transaction(() => hashes.forEach((hash) => void dropObject.run(toBlob(hash)))),
    /** These two do a short piece of the work, and return whether there is more. */
    removeOldEvents: () => dropEvents.run().changes > 0,
    shrink(): boolean {
      const free = () => db.pragma('freelist_count', { simple: true }) as number
      const before = free()
      db.exec('PRAGMA incremental_vacuum(1000)')
      if (free() > 0 && free() < before) return true
      // Waiting for a reader in another thread would stall every stream, and the next collection can do it.
      db.pragma('busy_timeout = 0')
      db.pragma('wal_checkpoint(TRUNCATE)')
      db.pragma('busy_timeout = 5000')
      return false
    },
    /** Copies the store a few pages at a time. What is written meanwhile is in the copy too. */
    async copyTo(file: string): Promise<void> {
      await db.backup(file)
    },
  }
}
