import type { BranchId, CheckOutcome, Result, RunId, SpendRecord, StepId, Usage } from '@anabranch/core'
import { fromJson, toJson } from './columns.ts'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'
import type { MergeRecord } from './merges.ts'

// An import writes in many transactions. Its rows here say what to take back if it never finishes:
// `added` lists the steps of one batch.
export const ARCHIVE_SCHEMA = `
CREATE TABLE import_journal (
  id INTEGER PRIMARY KEY,
  run TEXT NOT NULL,
  added TEXT NOT NULL
) STRICT;
`

export type DatedSpend = SpendRecord & { readonly createdAt: number }

export interface StepResult {
  readonly branch: BranchId
  readonly step: StepId
  readonly result: Result
}

export interface StepCheck {
  readonly step: StepId
  readonly outcome: CheckOutcome
}

type SpendRow = Omit<DatedSpend, 'usage' | 'imported'> & Usage & { imported: number }

const toSpend = ({ input, output, cacheRead, cacheWrite, imported, ...row }: SpendRow): DatedSpend => ({
  ...row,
  usage: { input, output, cacheRead, cacheWrite },
  imported: imported === 1,
})

/** A run's rows in bulk, for exports and imports. Nothing here adds an event but `finish`. */
export function archiveTable(db: Database, events: EventTable) {
  const transaction = transactionsOf(db)
  const note = db.prepare('INSERT INTO import_journal (run, added) VALUES (?, ?)')
  const latestNote = db.prepare<[], { id: number; run: RunId; added: string }>(
    'SELECT * FROM import_journal ORDER BY id DESC LIMIT 1',
  )
  const dropNote = db.prepare('DELETE FROM import_journal WHERE id = ?')
  const dropNotes = db.prepare('DELETE FROM import_journal WHERE run = ?')
  const dropSpend = db.prepare(`
    DELETE FROM spend WHERE (run, branch, step) IN
      (SELECT run, branch, id FROM steps WHERE id IN (SELECT value FROM json_each(?)))`)
  const dropSteps = db.prepare('DELETE FROM steps WHERE id IN (SELECT value FROM json_each(?))')
  const dropEmptyRun = db.prepare(`
    DELETE FROM runs WHERE id = @run AND hidden AND NOT EXISTS (SELECT 1 FROM steps WHERE run = @run)`)
  const insertSpend = db.prepare(`
    INSERT INTO spend (run, branch, step, model, input, output, cache_read, cache_write, cost_usd, saved_usd,
                       imported, created_at)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`)
  const SPEND = `
    SELECT run, branch, step, model, input, output, cache_read AS cacheRead, cache_write AS cacheWrite,
           cost_usd AS costUsd, saved_usd AS savedUsd, imported, created_at AS createdAt FROM spend`
  const spendOfRun = db.prepare<[string], SpendRow>(`${SPEND} WHERE run = ? ORDER BY rowid`)
  const spendOfStep = db.prepare<[string, string, string], SpendRow>(
    `${SPEND} WHERE run = ? AND branch = ? AND step = ?`,
  )
  const results = db.prepare<[string], { branch: BranchId; step: StepId; result: string }>(
    'SELECT branch, step, result FROM results WHERE run = ? AND id NOT IN (SELECT result FROM branches WHERE result NOT NULL) ORDER BY id',
  )
  const insertResult = db.prepare(
    'INSERT INTO results (run, branch, step, verdict, result) VALUES (?, ?, ?, ?, ?)',
  )
  const checks = db.prepare<[string], { step: StepId; outcome: string }>(
    'SELECT step, outcome FROM checks WHERE run = ? ORDER BY id',
  )
  const merges = db
    .prepare<[string], string>('SELECT record FROM merges WHERE run = ? ORDER BY rowid')
    .pluck()
  const raiseForks = db.prepare('UPDATE branches SET forks = max(forks, ?) WHERE run = ? AND number = ?')
  const raiseRoots = db.prepare('UPDATE runs SET roots = max(roots, ?) WHERE id = ?')

  return {
    /** Call it in the transaction that adds the steps. */
    noteAdded: (run: RunId, steps: readonly StepId[]) => void note.run(run, toJson(steps)),
    /** Call it in the transaction that makes the import visible. */
    finish(run: RunId) {
      dropNotes.run(run)
      events.changed('graph', run)
    },
    /** While this is true, some objects and steps are not yet reachable, and must not be collected. */
    isImporting: () => latestNote.get() !== undefined,
    /** Takes back the latest batch of an unfinished import, and with its first one a run that it made. */
    takeBackBatch() {
      transaction(() => {
        const batch = latestNote.get()
        if (!batch) return
        dropSpend.run(batch.added)
        dropSteps.run(batch.added)
        dropEmptyRun.run({ run: batch.run })
        dropNote.run(batch.id)
      })
    },
    addSpend({ run, branch, step, model, usage, costUsd, savedUsd, imported, createdAt }: DatedSpend) {
      const tokens = [usage.input, usage.output, usage.cacheRead, usage.cacheWrite]
      insertSpend.run(run, branch, step, model, ...tokens, costUsd, savedUsd, Number(imported), createdAt)
    },
    spendOfRun: (run: RunId) => spendOfRun.all(run).map(toSpend),
    spendOfStep: (step: { run: RunId; branch: BranchId; id: StepId }) =>
      spendOfStep.all(step.run, step.branch, step.id).map(toSpend),
    /** Those that are no branch's present result. */
    pastResults: (run: RunId): StepResult[] =>
      results.all(run).map((row) => ({ ...row, result: fromJson(row.result) })),
    addPastResult: (run: RunId, { branch, step, result }: StepResult) =>
      void insertResult.run(run, branch, step, result.verdict, toJson(result)),
    checks: (run: RunId): StepCheck[] =>
      checks.all(run).map((row) => ({ step: row.step, outcome: fromJson(row.outcome) })),
    merges: (run: RunId) => merges.all(run).map((record) => fromJson<MergeRecord>(record)),
    /** Keeps a number that came from elsewhere from being given again. */
    reserveNumber(run: RunId, number: string) {
      const parts = number.split('.')
      const last = Number(parts.pop())
      if (parts.length === 0) raiseRoots.run(last, run)
      else raiseForks.run(last, run, parts.join('.'))
    },
  }
}
