import type { Database } from './database.ts'
import type { EventTable } from './events.ts'

export const SEARCH_SCHEMA = ''

export function searchTable(_db: Database, _events: EventTable) {
  return {}
}
