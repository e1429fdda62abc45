import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  type BranchStatus,
  compareBranchNumbers,
  type Origin,
  type Result,
  type RunId,
  type StepId,
  type Verdict,
} from '@anabranch/core'
import { fromBlob, fromJson, prefixRange, toBlob, toJson } from './columns.ts'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'
import type { RunTable } from './runs.ts'

interface BranchRow {
  id: BranchId
  run: RunId
  number: string
  label: string
  parent: BranchId | null
  forked_from: StepId | null
  head: StepId
  status: BranchStatus
  result: number | null
  result_json: string | null
  origin: Origin
  call: string | null
  instruction: string | null
  inbox: string
  settings: Buffer
  options: string
  approval: string | null
  in_flight: string | null
  changes: string | null
  archived: number
  hidden: number
  created_at: number
  active_ms: number
}

const asStored = (row: BranchRow): BranchRecord => ({
  id: row.id,
  run: row.run,
  number: row.number,
  label: row.label,
  parent: row.parent,
  forkedFrom: row.forked_from,
  head: row.head,
  status: row.status,
  result: fromJson(row.result_json),
  origin: row.origin,
  call: row.call,
  instruction: fromJson(row.instruction),
  inbox: fromJson(row.inbox),
  settings: fromBlob(row.settings),
  options: fromJson(row.options),
  approval: fromJson(row.approval),
  inFlight: row.in_flight,
  changes: fromJson(row.changes),
  archived: row.archived === 1,
  hidden: row.hidden === 1,
  createdAt: row.created_at,
  activeMs: row.active_ms,
})

const toRow = (branch: BranchRecord, result: number | bigint | null) => ({
  ...branch,
  result,
  instruction: toJson(branch.instruction),
  inbox: toJson(branch.inbox),
  settings: toBlob(branch.settings),
  options: toJson(branch.options),
  approval: toJson(branch.approval),
  changes: toJson(branch.changes),
  archived: Number(branch.archived),
  hidden: Number(branch.hidden),
})

type FixedField =
  'id' | 'run' | 'number' | 'parent' | 'forkedFrom' | 'origin' | 'call' | 'instruction' | 'createdAt'

export type BranchChange = Partial<Omit<BranchRecord, FixedField>>

const SELECT = 'SELECT b.*, r.result AS result_json FROM branches b LEFT JOIN results r ON r.id = b.result'

export function branchTable(db: Database, events: EventTable, runs: RunTable) {
  const transaction = transactionsOf(db)
  const insert = db.prepare(`
    INSERT INTO branches (id, run, number, label, parent, forked_from, head, status, result, origin, call,
                          instruction, inbox, settings, options, approval, in_flight, changes, archived,
                          hidden, created_at, active_ms)
    VALUES (@id, @run, @number, @label, @parent, @forkedFrom, @head, @status, @result, @origin, @call,
            @instruction, @inbox, @settings, @options, @approval, @inFlight, @changes, @archived,
            @hidden, @createdAt, @activeMs)`)
  const update = db.prepare(`
    UPDATE branches SET label = @label, head = @head, status = @status, result = @result, inbox = @inbox,
      settings = @settings, options = @options, approval = @approval, in_flight = @inFlight,
      changes = @changes, archived = @archived, hidden = @hidden, active_ms = @activeMs
    WHERE id = @id`)
  const insertResult = db.prepare(
    'INSERT INTO results (run, branch, step, verdict, result) VALUES (?, ?, ?, ?, ?)',
  )
  const resultAt = db
    .prepare<[string], string>('SELECT result FROM results WHERE step = ? ORDER BY id DESC')
    .pluck()
  const select = db.prepare<[string], BranchRow>(`${SELECT} WHERE b.id = ?`)
  const ofRun = db.prepare<[string], BranchRow>(`${SELECT} WHERE b.run = ?`)
  const children = db.prepare<[string, string], BranchRow>(`${SELECT} WHERE b.run = ? AND b.parent = ?`)
  const active = db.prepare<[], BranchRow>(`${SELECT} WHERE b.status IN ('queued', 'running')`)
  const tally = db.prepare<
    [string],
    { status: BranchStatus; verdict: Verdict | null; archived: number; count: number }
  >(`
    SELECT b.status, r.verdict, b.archived, count(*) AS count FROM branches b LEFT JOIN results r ON r.id = b.result
    WHERE b.run = ? AND NOT b.hidden GROUP BY 1, 2, 3`)
  const byPrefix = db
    .prepare<[string, string], BranchId>(
      'SELECT id FROM branches WHERE id >= ? AND id < ? AND NOT hidden LIMIT 5',
    )
    .pluck()
  const nextFork = db.prepare<[string], string>(
    "UPDATE branches SET forks = forks + 1 WHERE id = ? RETURNING number || '.' || forks",
  )
  const nextRoot = db.prepare<[string], string>(
    "UPDATE runs SET roots = roots + 1 WHERE id = ? RETURNING '' || roots",
  )

  const unsaved = new Map<BranchId, BranchChange>()
  const toRecord = (row: BranchRow): BranchRecord => ({ ...asStored(row), ...unsaved.get(row.id) })

  const inNumberOrder = (rows: BranchRow[]) =>
    rows.map(toRecord).sort((a, b) => compareBranchNumbers(a.number, b.number))

  const storeResult = ({ run, id, head, result }: BranchRecord) =>
    result && insertResult.run(run, id, head, result.verdict, JSON.stringify(result)).lastInsertRowid

  function rowOf(id: BranchId): BranchRow {
    const row = select.get(id)
    if (!row) throw gone(id)
    return row
  }

  return {
    get: (id: BranchId) => toRecord(rowOf(id)),
    find(id: BranchId): BranchRecord | undefined {
      const row = select.get(id)
      return row && toRecord(row)
    },
    /** Takes the next number under a parent, or among the roots. A number is never given twice. */
    takeNumber(run: RunId, parent: BranchId | null): string {
      const number = parent ? nextFork.pluck().get(parent) : nextRoot.pluck().get(run)
      if (number === undefined) throw gone(parent ?? run)
      return number
    },
    add(branch: BranchRecord) {
      transaction(() => {
        insert.run(toRow(branch, storeResult(branch)))
        events.add({ type: 'branch', run: branch.run, subject: branch.id })
        runs.touch(branch.run)
      })
    },
    /** A new `result` is stored for good against the head; null only clears the branch's pointer to it. */
    update(id: BranchId, given: BranchChange): BranchRecord {
      const change = { ...unsaved.get(id), ...given }
      const updated = transaction(() => {
        const row = rowOf(id)
        const branch = { ...toRecord(row), ...change }
        update.run(toRow(branch, change.result === undefined ? row.result : storeResult(branch)))
        events.add({ type: 'branch', run: branch.run, subject: id })
        if ('status' in change || 'hidden' in change || 'archived' in change) runs.touch(branch.run)
        return branch
      })
      unsaved.delete(id)
      return updated
    },
    /** For when the disk takes no write: the change shows from memory, and is stored with the branch's next. */
    pretend(id: BranchId, change: BranchChange) {
      unsaved.set(id, change)
    },
    /** The latest result that ended on a step. */
    resultAt: (step: StepId) => fromJson<Result | null>(resultAt.get(step) ?? null),
    /** In number order, hidden ones included. */
    ofRun: (run: RunId) => inNumberOrder(ofRun.all(run)),
    childrenOf: (parent: Pick<BranchRecord, 'run' | 'id'>) =>
      inNumberOrder(children.all(parent.run, parent.id)),
    /** Those of every run that are queued or running. */
    active: () => active.all().map(toRecord),
    /** How many of a run's visible branches are in each state. */
    tally: (run: RunId) => tally.all(run),
    idsStartingWith: (prefix: string) => byPrefix.all(...prefixRange(prefix)),
  }
}

const gone = (id: string) =>
  new AnabranchError('unknown-branch', `${id} no longer exists.`, {
    hint: 'It may have been deleted. List what is there with `anabranch runs`.',
    kind: 'not-found',
  })
