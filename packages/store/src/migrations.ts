import { chmodSync, renameSync, rmSync } from 'node:fs'
import { AnabranchError } from '@anabranch/core'
import type { Database } from './database.ts'

export type Migration = (db: Database) => void

/** The first takes format 1 to format 2, and so on. A released one never changes. */
export const MIGRATIONS: readonly Migration[] = [
  // No table changes, but a version that knows nothing of chunks would collect them as garbage.
  () => {},
]

export const FORMAT_VERSION = MIGRATIONS.length + 1

/** Brings a store up to date, all the way or not at all, after copying it to a file beside it. */
export function migrate(db: Database, migrations = MIGRATIONS): void {
  const from = db.pragma('user_version', { simple: true }) as number
  const pending = migrations.slice(from - 1)
  if (pending.length === 0) return
  const backup = `${db.name}.format-${from}`
  try {
    rmSync(`${backup}.new`, { force: true })
    db.prepare('VACUUM INTO ?').run(`${backup}.new`)
    chmodSync(`${backup}.new`, 0o600)
    renameSync(`${backup}.new`, backup)
    db.transaction(() => {
      for (const migration of pending) migration(db)
      db.pragma(`user_version = ${migrations.length + 1}`)
    })()
  } catch (cause) {
    throw new AnabranchError(
      'migration-failed',
      `${db.name} could not be upgraded from format ${from}: ${(cause as Error).message}`,
      {
        hint: 'It is unchanged, and the version that wrote it still opens it. Check that the disk has room for a copy.',
        kind: 'unavailable',
        cause,
      },
    )
  }
}
