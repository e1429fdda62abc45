import type { Database } from './database.ts'
import type { EventTable } from './events.ts'

export const ARCHIVE_SCHEMA = ''

export function archiveTable(_db: Database, _events: EventTable) {
  return {}
}
