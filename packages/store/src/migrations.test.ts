import { statSync } from 'node:fs'
import { join } from 'node:path'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import Sqlite from 'better-sqlite3'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { openStore, STORE_FILE } from './index.ts'
import { MIGRATIONS, migrate } from './migrations.ts'

afterAll(removeTempFolders)

function storeWithANote() {
  const home = tempFolder()
  const store = openStore(home)
  store.preferences.set('note', 'old')
  store.close()
  return connect(join(home, STORE_FILE))
}

function connect(file) {
  const db = new Sqlite(file)
  onTestFinished(() => db.close())
  return db
}

const stateOf = (db) => [
  db.pragma('user_version', { simple: true }),
  db.prepare('SELECT value FROM preferences').pluck().get(),
]
const append = (text) => (db) => db.prepare('UPDATE preferences SET value = value || ?').run(text)
const now = MIGRATIONS.length + 1

test('migrations run in order and once, after a private copy of the old format is made', () => {
  const db = storeWithANote()
  const migrations = [...MIGRATIONS, append('a'), append('b')]
  migrate(db, migrations)
  migrate(db, migrations)
  expect(stateOf(db)).toEqual([now + 2, '"old"ab'])
  const backup = `${db.name}.format-${now}`
  expect([stateOf(connect(backup)), statSync(backup).mode & 0o777]).toEqual([[now, '"old"'], 0o600])
})

test('a migration that fails takes the earlier ones back with it', () => {
  const db = storeWithANote()
  const broken = (each) => each.exec('ALTER TABLE nowhere ADD x')
  expect(() => migrate(db, [...MIGRATIONS, append('a'), broken])).toThrow(
    expect.objectContaining({ code: 'migration-failed' }),
  )
  expect(stateOf(db)).toEqual([now, '"old"'])
})
