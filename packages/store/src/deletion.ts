import type { Database } from './database.ts'
import type { EventTable } from './events.ts'

export function deletionTable(_db: Database, _events: EventTable) {
  return {}
}
