import { fromJson } from './columns.ts'
import type { Database } from './database.ts'

/** Small JSON values by name. Never a key: the store is what people back up and pass around. */
export function preferenceTable(db: Database) {
  const select = db.prepare<[string], string>('SELECT value FROM preferences WHERE name = ?').pluck()
  const upsert = db.prepare('INSERT OR REPLACE INTO preferences (name, value) VALUES (?, ?)')
  const remove = db.prepare('DELETE FROM preferences WHERE name = ?')
  return {
    get: <T>(name: string) => fromJson<T | null>(select.get(name) ?? null),
    /** Null removes it. */
    set(name: string, value: unknown) {
      if (value === null) remove.run(name)
      else upsert.run(name, JSON.stringify(value))
    },
  }
}
