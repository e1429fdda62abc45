import type { BranchId, BranchRecord, Operation, RunId } from '@anabranch/core'
import { fromJson, toJson } from './columns.ts'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'

// `turn` rises with every do, undo and redo, and so orders both stacks.
export const OPERATIONS_SCHEMA = `
CREATE TABLE operations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run TEXT NOT NULL,
  kind TEXT NOT NULL,
  label TEXT NOT NULL,
  before TEXT,
  moves TEXT NOT NULL,
  data TEXT,
  undone INTEGER NOT NULL,
  turn INTEGER NOT NULL UNIQUE,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX operations_by_run ON operations (run, undone);
`

export type Pointers = Partial<
  Pick<BranchRecord, 'head' | 'status' | 'approval' | 'inFlight' | 'changes' | 'archived' | 'hidden'>
>

/** What an operation changed on one branch. */
export interface Move {
  readonly branch: BranchId
  readonly from: Pointers
  readonly to: Pointers
}

export interface OperationRecord extends Readonly<Operation> {
  readonly moves: readonly Move[]
  /** JSON that only its kind understands. */
  readonly data: unknown
}

export type NewOperation = Pick<OperationRecord, 'run' | 'kind' | 'label'> &
  Partial<Pick<OperationRecord, 'before' | 'moves' | 'data'>>

type OperationRow = Omit<Operation, 'undone'> & { moves: string; data: string | null; undone: number }

const COLUMNS = 'o.id, run, kind, label, before, moves, data, undone, o.created_at AS createdAt'

const toRecord = (row: OperationRow): OperationRecord => ({
  ...row,
  moves: fromJson(row.moves),
  data: fromJson(row.data),
  undone: row.undone === 1,
})

const NEXT_TURN = '(SELECT coalesce(max(turn), 0) + 1 FROM operations)'

export function operationTable(db: Database, events: EventTable) {
  const transaction = transactionsOf(db)
  const insert = db.prepare(`
    INSERT INTO operations (run, kind, label, before, moves, data, undone, turn, created_at)
    VALUES (@run, @kind, @label, @before, @moves, @data, 0, ${NEXT_TURN}, @createdAt)`)
  const dropUndone = db.prepare('DELETE FROM operations WHERE run = ? AND undone = 1')
  const update = db.prepare(`
    UPDATE operations SET undone = @undone, moves = @moves, data = @data, turn = ${NEXT_TURN} WHERE id = @id`)
  const select = db.prepare<[number], OperationRow>(`SELECT ${COLUMNS} FROM operations o WHERE id = ?`)
  const ofRun = db.prepare<[string, number, number], OperationRow>(
    `SELECT ${COLUMNS} FROM operations o WHERE run = ? AND undone = ? ORDER BY turn DESC LIMIT ?`,
  )
  const ofProject = db.prepare<[string | null, number, number], OperationRow>(`
    SELECT ${COLUMNS} FROM operations o JOIN runs r ON r.id = o.run
    WHERE r.project IS ? AND NOT r.hidden AND o.undone = ? ORDER BY o.turn DESC LIMIT ?`)

  return {
    /** What was undone in its run can no longer be redone. */
    add({ before = null, moves = [], data = null, ...operation }: NewOperation): OperationRecord {
      return transaction(() => {
        const record = { ...operation, before, moves, data, undone: false, createdAt: Date.now() }
        dropUndone.run(record.run)
        const { lastInsertRowid } = insert.run({ ...record, moves: toJson(moves), data: toJson(data) })
        events.changed('operations', record.run)
        return { ...record, id: Number(lastInsertRowid) }
      })
    },
    /** Stores it as it now is, on top of its stack. */
    update({ id, run, undone, moves, data }: OperationRecord) {
      transaction(() => {
        update.run({ id, undone: Number(undone), moves: toJson(moves), data: toJson(data) })
        events.changed('operations', run)
      })
    },
    find(id: number): OperationRecord | undefined {
      const row = select.get(id)
      return row && toRecord(row)
    },
    /** The undo stack or the redo stack, from the top. A negative limit is none. */
    stack(scope: { run: RunId } | { project: string | null }, undone: boolean, limit = -1) {
      const rows =
        'run' in scope
          ? ofRun.all(scope.run, Number(undone), limit)
          : ofProject.all(scope.project, Number(undone), limit)
      return rows.map(toRecord)
    },
  }
}
