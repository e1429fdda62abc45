import type {
  BranchId,
  CheckOutcome,
  Result,
  RunId,
  SpendRecord,
  StepId,
  StepRecord,
  Usage,
} from '@anabranch/core'
import type { BudgetUseTable } from './budget-use.ts'
import { fromJson, toJson } from './columns.ts'
import type { Database } from './database.ts'
import type { EventTable } from './events.ts'
import { importJournal } from './import-journal.ts'
import type { MergeRecord } from './merges.ts'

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

type StepKey = Pick<StepRecord, 'run' | 'branch' | 'id'>

type SpendRow = Omit<DatedSpend, 'usage' | 'imported'> & Usage & { imported: number }

const toSpend = ({ input, output, cacheRead, cacheWrite, imported, ...row }: SpendRow): DatedSpend => ({
  ...row,
  usage: { input, output, cacheRead, cacheWrite },
  imported: imported === 1,
})

/** A run's rows in bulk, for exports and imports. */
export function archiveTable(db: Database, events: EventTable, budgets: BudgetUseTable) {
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
  const moveSpend = db.prepare('UPDATE spend SET step = ? WHERE run = ? AND branch = ? AND step = ?')
  const results = db.prepare<[string], { branch: BranchId; step: StepId; result: string }>(
    'SELECT branch, step, result FROM results WHERE run = ? AND id NOT IN (SELECT result FROM branches WHERE result NOT NULL) ORDER BY id',
  )
  const insertResult = db.prepare(
    'INSERT INTO results (run, branch, step, verdict, result) VALUES (?, ?, ?, ?, ?)',
  )
  const moveResult = db.prepare(
    'UPDATE results SET step = ? WHERE id = (SELECT result FROM branches WHERE id = ?)',
  )
  const checks = db.prepare<[string], { step: StepId; outcome: string }>(
    'SELECT step, outcome FROM checks WHERE run = ? ORDER BY id',
  )
  const merges = db
    .prepare<[string], string>('SELECT record FROM merges WHERE run = ? ORDER BY rowid')
    .pluck()
  const numbered = db.prepare('SELECT 1 FROM branches WHERE run = ? AND number = ?')
  const raiseForks = db.prepare('UPDATE branches SET forks = max(forks, ?) WHERE run = ? AND number = ?')
  const raiseRoots = db.prepare('UPDATE runs SET roots = max(roots, ?) WHERE id = ?')

  return {
    ...importJournal(db, events),
    addSpend({ run, branch, step, model, usage, costUsd, savedUsd, imported, createdAt }: DatedSpend) {
      const tokens = [usage.input, usage.output, usage.cacheRead, usage.cacheWrite]
      insertSpend.run(run, branch, step, model, ...tokens, costUsd, savedUsd, Number(imported), createdAt)
      budgets.countSpend({ run, branch, costUsd, imported })
    },
    /** For a step that takes another's place on its branch. */
    moveSpend: (from: StepKey, to: StepKey) => void moveSpend.run(to.id, from.run, from.branch, from.id),
    spendOfRun: (run: RunId) => spendOfRun.all(run).map(toSpend),
    spendOfStep: (step: StepKey) => spendOfStep.all(step.run, step.branch, step.id).map(toSpend),
    /** Those that are no branch's present result. */
    pastResults: (run: RunId): StepResult[] =>
      results.all(run).map((row) => ({ ...row, result: fromJson(row.result) })),
    addPastResult: (run: RunId, { branch, step, result }: StepResult) =>
      void insertResult.run(run, branch, step, result.verdict, toJson(result)),
    /** Says which step a branch's present result was given for, where that is not its head. */
    moveResult: (branch: BranchId, step: StepId) => void moveResult.run(step, branch),
    checks: (run: RunId): StepCheck[] =>
      checks.all(run).map((row) => ({ step: row.step, outcome: fromJson(row.outcome) })),
    merges: (run: RunId) => merges.all(run).map((record) => fromJson<MergeRecord>(record)),
    /** Keeps a number that came from elsewhere from being given again. False if a branch has it. */
    reserveNumber(run: RunId, number: string): boolean {
      if (numbered.get(run, number)) return false
      const parts = number.split('.')
      const last = Number(parts.pop())
      if (parts.length === 0) raiseRoots.run(last, run)
      else raiseForks.run(last, run, parts.join('.'))
      return true
    },
  }
}
