import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  type BranchStatus,
  compareBranchNumbers,
  type Hash,
  type Result,
  type RunId,
  type StepId,
  type Verdict,
} from '@anabranch/core'
import { fromJson, hex, prefixRange, toBlob, toJson } from './columns.ts'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'
import type { RunTable } from './runs.ts'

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

// As with steps, one JSON text is read faster than many columns. Nested values stay text, since a model's
// output may nest deeper than SQLite parses.
const SELECT = `
  SELECT json_object(
    'id', b.id, 'run', b.run, 'number', number, 'label', label, 'parent', parent, 'forkedFrom', forked_from,
    'head', head, 'status', status, 'result', r.result, 'origin', origin, 'call', call,
    'instruction', instruction, 'inbox', inbox, 'settings', ${hex('settings')}, 'options', options,
    'approval', approval, 'inFlight', in_flight, 'changes', changes, 'archived', archived, 'hidden', hidden,
    'createdAt', created_at, 'activeMs', active_ms)
  FROM branches b LEFT JOIN results r ON r.id = b.result`

type Nested = 'result' | 'instruction' | 'inbox' | 'options' | 'approval' | 'changes'

type BranchRow = Omit<BranchRecord, Nested | 'archived' | 'hidden'> &
  Record<Nested, string | null> &
  Record<'archived' | 'hidden', number>

function asStored(text: string): BranchRecord {
  const row = fromJson<BranchRow>(text)
  return {
    ...row,
    result: fromJson(row.result),
    instruction: fromJson(row.instruction),
    inbox: fromJson(row.inbox),
    options: fromJson(row.options),
    approval: fromJson(row.approval),
    changes: fromJson(row.changes),
    archived: row.archived === 1,
    hidden: row.hidden === 1,
  }
}

export interface StepResult {
  readonly branch: BranchId
  readonly step: StepId
  readonly result: Result
}

export function branchTable(db: Database, events: EventTable, runs: RunTable) {
  const transaction = transactionsOf(db)
  const insert = db.prepare(`
    INSERT INTO branches (id, run, number, label, parent, forked_from, head, status, result, origin, call,
                          instruction, inbox, settings, options, approval, in_flight, changes, archived,
                          hidden, created_at, active_ms)
    VALUES (@id, @run, @number, @label, @parent, @forkedFrom, @head, @status, @result, @origin, @call,
            @instruction, @inbox, @settings, @options, @approval, @inFlight, @changes, @archived,
            @hidden, @createdAt, @activeMs)`)
  const setHead = db.prepare('UPDATE branches SET head = ?, in_flight = NULL, approval = NULL WHERE id = ?')
  const setResult = db.prepare('UPDATE branches SET result = ? WHERE id = ?')
  const updateRow = db.prepare(`
    UPDATE branches SET label = @label, head = @head, status = @status, inbox = @inbox,
      settings = @settings, options = @options, approval = @approval, in_flight = @inFlight,
      changes = @changes, archived = @archived, hidden = @hidden, active_ms = @activeMs
    WHERE id = @id`)
  const insertResult = db.prepare(
    'INSERT INTO results (run, branch, step, verdict, result) VALUES (?, ?, ?, ?, ?)',
  )
  const resultAt = db
    .prepare<[string], string>('SELECT result FROM results WHERE step = ? ORDER BY id DESC')
    .pluck()
  const where = (condition: string) => db.prepare<string[], string>(`${SELECT} WHERE ${condition}`).pluck()
  const select = where('b.id = ?')
  const ofRun = where('b.run = ?')
  const children = where('b.run = ? AND b.parent = ?')
  const active = where("b.status IN ('queued', 'running')")
  const visible = db
    .prepare<[string], number>('SELECT count(*) FROM branches WHERE run = ? AND NOT hidden')
    .pluck()
  const tally = db.prepare<
    [string],
    { status: BranchStatus; verdict: Verdict | null; archived: number; settings: Hash; count: number }
  >(`
    SELECT b.status, r.verdict, b.archived, ${hex('b.settings')} AS settings, count(*) AS count
    FROM branches b LEFT JOIN results r ON r.id = b.result
    WHERE b.run = ? AND NOT b.hidden GROUP BY 1, 2, 3, 4`)
  const resultStep = db
    .prepare<[string], StepId>(
      'SELECT r.step FROM branches b JOIN results r ON r.id = b.result WHERE b.id = ?',
    )
    .pluck()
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

  const pastResults = db.prepare<[string], { branch: BranchId; step: StepId; result: string }>(
    'SELECT branch, step, result FROM results WHERE run = ? AND id NOT IN (SELECT result FROM branches WHERE result NOT NULL) ORDER BY id',
  )
  const moveResult = db.prepare(
    'UPDATE results SET step = ? WHERE id = (SELECT result FROM branches WHERE id = ?)',
  )
  const numbered = db.prepare('SELECT 1 FROM branches WHERE run = ? AND number = ?')
  const raiseForks = db.prepare('UPDATE branches SET forks = max(forks, ?) WHERE run = ? AND number = ?')
  const raiseRoots = db.prepare('UPDATE runs SET roots = max(roots, ?) WHERE id = ?')

  const unsaved = new Map<BranchId, BranchChange>()

  function toRecord(row: string): BranchRecord {
    const branch = asStored(row)
    return Object.assign(branch, unsaved.get(branch.id))
  }

  const inNumberOrder = (rows: string[]) =>
    rows.map(toRecord).sort((a, b) => compareBranchNumbers(a.number, b.number))

  const storeResult = ({ run, id, head, result }: BranchRecord) =>
    result && insertResult.run(run, id, head, result.verdict, JSON.stringify(result)).lastInsertRowid

  function find(id: BranchId): BranchRecord | undefined {
    const row = select.get(id)
    return row === undefined ? undefined : toRecord(row)
  }

  function get(id: BranchId): BranchRecord {
    const branch = find(id)
    if (!branch) throw gone(id)
    return branch
  }

  /** A new `result` is stored for good against the head; null only clears the branch's pointer to it. */
  function update(id: BranchId, given: BranchChange): BranchRecord {
    const change = { ...unsaved.get(id), ...given }
    const updated = transaction(() => {
      const branch = { ...get(id), ...change }
      updateRow.run(toRow(branch, null))
      if (change.result !== undefined) setResult.run(storeResult(branch), id)
      events.add({ type: 'branch', run: branch.run, subject: id })
      if ('status' in change || 'hidden' in change || 'archived' in change) runs.touch(branch.run)
      return branch
    })
    unsaved.delete(id)
    return updated
  }

  return {
    get,
    find,
    update,
    /** Moves the head to a step just recorded, which settles any call. Call it in that step's transaction. */
    advance({ id, run }: BranchRecord, head: StepId) {
      if (unsaved.has(id)) update(id, {})
      setHead.run(head, id)
      events.add({ type: 'branch', run, subject: id })
    },
    /** Takes the next number under a parent, or among the roots. A number is never given twice. */
    takeNumber(run: RunId, parent: BranchId | null): string {
      const number = parent ? nextFork.pluck().get(parent) : nextRoot.pluck().get(run)
      if (number === undefined) throw gone(parent ?? run)
      return number
    },
    /** Keeps a number that came from elsewhere from being given again. False if a branch has it. */
    reserveNumber(run: RunId, number: string): boolean {
      if (numbered.get(run, number)) return false
      const parts = number.split('.')
      const last = Number(parts.pop())
      if (parts.length === 0) raiseRoots.run(last, run)
      else raiseForks.run(last, run, parts.join('.'))
      return true
    },
    add(branch: BranchRecord) {
      transaction(() => {
        insert.run(toRow(branch, storeResult(branch)))
        events.add({ type: 'branch', run: branch.run, subject: branch.id })
        runs.touch(branch.run)
      })
    },
    /** For when the disk takes no write: the change shows from memory, and is stored with the branch's next. */
    setUnsaved(id: BranchId, change: BranchChange) {
      unsaved.set(id, change)
    },
    /** The latest result that ended on a step. */
    resultAt: (step: StepId) => fromJson<Result | null>(resultAt.get(step) ?? null),
    /** The head that a branch had when it got its present result. */
    resultStepOf: (id: BranchId) => resultStep.get(id),
    /** The results that are no branch's present result. */
    pastResults: (run: RunId): StepResult[] =>
      pastResults.all(run).map((row) => ({ ...row, result: fromJson(row.result) })),
    addPastResult: (run: RunId, { branch, step, result }: StepResult) =>
      void insertResult.run(run, branch, step, result.verdict, toJson(result)),
    /** Says which step a branch's present result was given for, where that is not its head. */
    moveResult: (branch: BranchId, step: StepId) => void moveResult.run(step, branch),
    /** In number order, hidden ones included. */
    ofRun: (run: RunId) => inNumberOrder(ofRun.all(run)),
    childrenOf: (parent: Pick<BranchRecord, 'run' | 'id'>) =>
      inNumberOrder(children.all(parent.run, parent.id)),
    /** Those of every run that are queued or running. */
    active: () => active.all().map(toRecord),
    countVisible: (run: RunId) => visible.get(run) ?? 0,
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
