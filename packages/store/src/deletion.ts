import type { BranchRecord, RunId } from '@anabranch/core'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'
import { SEARCH_PARTS } from './search.ts'

// A run is deleted in many transactions. Its row here says to go on after a crash.
export const DELETION_SCHEMA = `
CREATE TABLE deletions (run TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
`

const STEPS_PER_BATCH = 200

/** Objects are shared between runs, so none is removed here. */
export function deletionTable(db: Database, events: EventTable) {
  const transaction = transactionsOf(db)
  const note = db.prepare('INSERT OR IGNORE INTO deletions VALUES (?)')
  const hide = db.prepare('UPDATE runs SET hidden = 1 WHERE id = ?')
  const unfinished = db.prepare<[], RunId>('SELECT run FROM deletions').pluck()
  const dropSteps = db
    .prepare<[string], number>(`
      DELETE FROM steps WHERE seq IN (SELECT seq FROM steps WHERE run = ? ORDER BY seq DESC LIMIT ${STEPS_PER_BATCH})
      RETURNING seq`)
    .pluck()
  const unindex = db.prepare('DELETE FROM search WHERE rowid = ?')
  const unindexParts = db.prepare('DELETE FROM search WHERE rowid > ? AND rowid < ?')
  // Found by their column, so that a table added later is not forgotten. Events only name things, and keep their numbers.
  const dropRows = db
    .prepare<[], string>(`
      SELECT t.name FROM pragma_table_list t, pragma_table_info(t.name) c
      WHERE t.type = 'table' AND c.name = 'run' AND t.name <> 'events'`)
    .pluck()
    .all()
    .map((table) => db.prepare(`DELETE FROM ${table} WHERE run = ?`))
  const dropRun = db.prepare('DELETE FROM runs WHERE id = ?')
  const MOVES_IT = "EXISTS (SELECT 1 FROM json_each(moves) WHERE value ->> 'branch' = @id)"
  const dropOperations = db.prepare(
    `DELETE FROM operations WHERE run = @run AND json_array_length(moves) = 1 AND ${MOVES_IT}`,
  )
  const dropMoves = db.prepare(`
    UPDATE operations
    SET moves = (SELECT json_group_array(json(value)) FROM json_each(moves) WHERE value ->> 'branch' <> @id)
    WHERE run = @run AND ${MOVES_IT}`)

  return {
    /** From here on the run is in no list, and will be removed even if the process dies. */
    beginRun(run: RunId) {
      transaction(() => {
        note.run(run)
        hide.run(run)
        events.changed('runs', run)
        events.changed('graph', run)
      })
    },
    unfinished: () => unfinished.all(),
    /** Removes the run's newest steps, so that those left still have their parents. False once there are none. */
    removeSteps: (run: RunId) =>
      transaction(() => {
        const removed = dropSteps.all(run).map(BigInt)
        const parts = BigInt(SEARCH_PARTS)
        for (const seq of removed) unindexParts.run(-(seq + 1n) * parts, -seq * parts)
        for (const seq of removed.toSorted((a, b) => Number(a - b))) unindex.run(seq)
        return removed.length > 0
      }),
    finishRun(run: RunId) {
      transaction(() => {
        for (const drop of dropRows) drop.run(run)
        dropRun.run(run)
      })
    },
    /** Keeps undo and redo from bringing a deleted branch back, or from stalling on it. */
    forgetOperationsOn({ id, run }: Pick<BranchRecord, 'id' | 'run'>) {
      transaction(() => {
        dropOperations.run({ id, run })
        dropMoves.run({ id, run })
        events.changed('operations', run)
      })
    },
  }
}
