// For tests and benchmarks that must do what the store itself never would.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import type { Hash } from '@anabranch/core'
import Sqlite from 'better-sqlite3'
import { toBlob } from './columns.ts'
import { STORE_FILE } from './store.ts'

/** Runs one statement on a data folder's database, behind the store's back. */
export function tamper(home: string, sql: string, ...values: unknown[]): void {
  const db = new Sqlite(join(home, STORE_FILE))
  try {
    db.prepare(sql).run(...values)
  } finally {
    db.close()
  }
}

export const damageObject = (home: string, hash: Hash) =>
  tamper(
    home,
    'UPDATE objects SET deflated = 0, data = ? WHERE hash = ?',
    Buffer.from('damaged'),
    toBlob(hash),
  )

/** What the store takes on disk once its log is folded in. */
export function checkpointedBytes(file: string): number {
  const db = new Sqlite(file)
  try {
    db.pragma('wal_checkpoint(TRUNCATE)')
    return statSync(file).size
  } finally {
    db.close()
  }
}

/** The least that durable recording can cost: one table, one synced insert. */
export function bareTable(file: string) {
  const db = new Sqlite(file)
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (text TEXT)')
  const insert = db.prepare('INSERT INTO rows VALUES (?)')
  return { insert: (text: string) => void insert.run(text), close: () => void db.close() }
}

export function schemaOf(file: string): string[] {
  const db = new Sqlite(file)
  try {
    return db
      .prepare<[], string>('SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name')
      .pluck()
      .all()
  } finally {
    db.close()
  }
}
