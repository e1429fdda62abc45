import type { Database } from './database.ts'
import type { EventTable } from './events.ts'

export const OPERATIONS_SCHEMA = ''

export function operationTable(_db: Database, _events: EventTable) {
  return {}
}
