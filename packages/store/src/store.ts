import { join } from 'node:path'
import { branchTable } from './branches.ts'
import { BUDGET_USE_SCHEMA, budgetUseTable } from './budget-use.ts'
import { checkTable } from './checks.ts'
import { openDatabase, transactionsOf } from './database.ts'
import { DELETION_SCHEMA, deletionTable } from './deletion.ts'
import { eventTable } from './events.ts'
import { IMPORT_JOURNAL_SCHEMA, importJournal } from './import-journal.ts'
import { objectsInUse } from './in-use.ts'
import { MARKS_SCHEMA, markTable } from './marks.ts'
import { MERGES_SCHEMA, mergeTable } from './merges.ts'
import { objectTable } from './objects.ts'
import { OPERATIONS_SCHEMA, operationTable } from './operations.ts'
import { preferenceTable } from './preferences.ts'
import { runTable } from './runs.ts'
import { SCHEMA } from './schema.ts'
import { SEARCH_SCHEMA, searchTable } from './search.ts'
import { spendTable } from './spend.ts'
import { stepTable } from './steps.ts'
import { upkeepTable } from './upkeep.ts'

export const STORE_FILE = 'store.sqlite'

export type Store = ReturnType<typeof openStore>

/** Opens the store of a data folder, and creates both if need be. */
export function openStore(home: string) {
  const schema = [
    SCHEMA,
    BUDGET_USE_SCHEMA,
    MARKS_SCHEMA,
    MERGES_SCHEMA,
    OPERATIONS_SCHEMA,
    SEARCH_SCHEMA,
    DELETION_SCHEMA,
    IMPORT_JOURNAL_SCHEMA,
  ]
  const db = openDatabase(join(home, STORE_FILE), schema.join(''))
  const events = eventTable(db)
  const inUse = objectsInUse()
  const runs = runTable(db, events)
  const budgets = budgetUseTable(db)
  const imports = importJournal(db, events)
  return {
    /** The data folder. */
    home,
    /** All of `work` is on disk when this returns, or none of it. It must not await. */
    transaction: transactionsOf(db),
    events,
    runs,
    objects: objectTable(db, imports.noteReused, inUse),
    inUse,
    upkeep: upkeepTable(db),
    steps: stepTable(db, budgets),
    branches: branchTable(db, events, runs),
    spend: spendTable(db, events, runs, budgets),
    checks: checkTable(db, events),
    marks: markTable(db, events),
    merges: mergeTable(db, events),
    operations: operationTable(db, events),
    search: searchTable(db),
    imports,
    deletion: deletionTable(db, events),
    preferences: preferenceTable(db),
    close: () => void db.close(),
  }
}
