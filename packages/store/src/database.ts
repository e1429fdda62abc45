import { closeSync, mkdirSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { AnabranchError, systemCode } from '@anabranch/core'
import Sqlite from 'better-sqlite3'
import { FORMAT_VERSION, MIGRATIONS, migrate } from './migrations.ts'
import { APPLICATION_ID } from './schema.ts'

export type Database = Sqlite.Database

/** Opens an SQLite file that only its owner can read. SQLite gives its side files the same mode. */
export function openPrivateDatabase(file: string, options?: Sqlite.Options): Database {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    closeSync(openSync(file, 'wx', 0o600))
  } catch (cause) {
    // Closing a file drops this process's locks on it, so one that exists is left to SQLite.
    const exists = systemCode(cause) === 'EEXIST' && (cause as NodeJS.ErrnoException).syscall === 'open'
    if (!exists) throw unusable(file, cause)
  }
  try {
    return new Sqlite(file, options)
  } catch (cause) {
    throw unusable(file, cause)
  }
}

const unusable = (file: string, cause: unknown) =>
  new AnabranchError(
    'unusable-data-folder',
    `Cannot use the data folder ${dirname(file)}: ${(cause as Error).message}`,
    {
      hint: 'Make it a folder that you can write to, or set ANABRANCH_HOME to another.',
      kind: 'unavailable',
      cause,
    },
  )

/** Opens the store's file, and gives a new one its tables. A file of another format is left untouched. */
export function openDatabase(file: string, schema: string): Database {
  const db = openPrivateDatabase(file)
  try {
    const isNew = checkFormat(db, file)
    db.pragma('journal_mode = WAL')
    db.pragma('synchronous = FULL')
    // Else a nested transaction journals its pages to a temporary file.
    db.pragma('temp_store = MEMORY')
    if (isNew) {
      db.transaction(() => {
        db.exec(schema)
        for (const migration of MIGRATIONS) migration(db)
        db.pragma(`application_id = ${APPLICATION_ID}`)
        db.pragma(`user_version = ${FORMAT_VERSION}`)
      })()
    }
    migrate(db)
    return db
  } catch (error) {
    db.close()
    throw systemCode(error) === 'SQLITE_NOTADB'
      ? notAStore(file)
      : systemCode(error)?.startsWith('SQLITE_')
        ? unusable(file, error)
        : error
  }
}

function checkFormat(db: Database, file: string): boolean {
  if (db.prepare('SELECT 1 FROM sqlite_schema').get() === undefined) {
    // Only an empty file takes this, and it lets freed pages go back to the disk.
    db.pragma('auto_vacuum = INCREMENTAL')
    return true
  }
  if (db.pragma('application_id', { simple: true }) !== APPLICATION_ID) throw notAStore(file)
  const version = db.pragma('user_version', { simple: true }) as number
  if (version > FORMAT_VERSION) {
    throw new AnabranchError(
      'newer-store',
      `${file} has format ${version}; this version reads format ${FORMAT_VERSION}.`,
      {
        hint: 'Upgrade Anabranch, or set ANABRANCH_HOME to another folder.',
        kind: 'unavailable',
      },
    )
  }
  return false
}

const notAStore = (file: string) =>
  new AnabranchError('not-a-store', `${file} is not an Anabranch store.`, {
    hint: 'Restore it from a backup, or set ANABRANCH_HOME to another folder.',
    kind: 'unavailable',
  })

/** Runs `work` in a transaction. Inside another, it joins that one, and a failure undoes only its own part. */
export function transactionsOf(db: Database): <T>(work: () => T) => T {
  const run = db.transaction((work: () => unknown) => work())
  return <T>(work: () => T) => run(work) as T
}
