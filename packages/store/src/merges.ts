import type { Database } from './database.ts'
import type { EventTable } from './events.ts'

export const MERGES_SCHEMA = ''

export function mergeTable(_db: Database, _events: EventTable) {
  return {}
}
