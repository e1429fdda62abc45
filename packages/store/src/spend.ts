import type { BranchId, RunId, Spend, SpendRecord, StepId, StepRecord, Usage } from '@anabranch/core'
import type { BudgetUseTable } from './budget-use.ts'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'
import type { RunTable } from './runs.ts'

type TotalRow = Usage & Omit<SpendTotal, 'usage'>

/** `requests` counts attempts, failed ones too. */
export type SpendTotal = Spend & { requests: number }

// One unknown price makes the whole sum unknown.
const TOTALS = `count(*) AS requests, total(input) AS input, total(output) AS output,
  total(cache_read) AS cacheRead, total(cache_write) AS cacheWrite,
  iif(count(cost_usd) = count(*), total(cost_usd), NULL) AS costUsd,
  iif(count(saved_usd) = count(*), total(saved_usd), NULL) AS savedUsd`

const NOTHING: TotalRow = {
  requests: 0,
  input: 0,
  output: 0,
  cacheRead: 0,
  cacheWrite: 0,
  costUsd: 0,
  savedUsd: 0,
}

const toTotal = ({ input, output, cacheRead, cacheWrite, requests, costUsd, savedUsd } = NOTHING) => ({
  requests,
  usage: { input, output, cacheRead, cacheWrite },
  costUsd,
  savedUsd,
})

export type DatedSpend = SpendRecord & { readonly createdAt: number }

type StepKey = Pick<StepRecord, 'run' | 'branch' | 'id'>

type SpendRow = Omit<DatedSpend, 'usage' | 'imported'> & Usage & { imported: number }

const toSpend = ({ input, output, cacheRead, cacheWrite, imported, ...row }: SpendRow): DatedSpend => ({
  ...row,
  usage: { input, output, cacheRead, cacheWrite },
  imported: imported === 1,
})

export function spendTable(db: Database, events: EventTable, runs: RunTable, budgets: BudgetUseTable) {
  const transaction = transactionsOf(db)
  const insert = db.prepare(`
    INSERT INTO spend (run, branch, step, model, input, output, cache_read, cache_write, cost_usd, saved_usd,
                       imported, created_at)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`)
  const SPEND = `
    SELECT run, branch, step, model, input, output, cache_read AS cacheRead, cache_write AS cacheWrite,
           cost_usd AS costUsd, saved_usd AS savedUsd, imported, created_at AS createdAt FROM spend`
  const rowsOfRun = db.prepare<[string], SpendRow>(`${SPEND} WHERE run = ? ORDER BY rowid`)
  const rowsOfStep = db.prepare<[string, string, string], SpendRow>(
    `${SPEND} WHERE run = ? AND branch = ? AND step = ?`,
  )
  const move = db.prepare('UPDATE spend SET step = ? WHERE run = ? AND branch = ? AND step = ?')
  const ofRun = db.prepare<[string, number], TotalRow>(
    `SELECT ${TOTALS} FROM spend WHERE run = ? AND imported = ?`,
  )
  const ofBranch = db.prepare<[string, string], TotalRow>(
    `SELECT ${TOTALS} FROM spend WHERE run = ? AND branch = ? AND NOT imported`,
  )
  const ofStep = db.prepare<[string, string, string], TotalRow>(
    `SELECT ${TOTALS} FROM spend WHERE run = ? AND branch = ? AND step = ? AND NOT imported`,
  )
  const byStep = db.prepare<[string], TotalRow & { step: StepId }>(
    `SELECT step, ${TOTALS} FROM spend WHERE run = ? AND step IS NOT NULL AND NOT imported GROUP BY branch, step`,
  )
  // A request for which the server reported no usage has an unknown cost at any price.
  const UNPRICED = 'cost_usd IS NULL AND NOT imported AND input + output + cache_read + cache_write > 0'
  const unpricedModels = db
    .prepare<[string], string>(`SELECT DISTINCT model FROM spend WHERE run = ? AND ${UNPRICED}`)
    .pluck()
  const unpriced = db.prepare<[string], Usage & { id: number; run: RunId; branch: BranchId }>(`
    SELECT rowid AS id, run, branch, input, output, cache_read AS cacheRead, cache_write AS cacheWrite
    FROM spend WHERE model = ? AND ${UNPRICED} AND run NOT IN (SELECT id FROM runs WHERE scripted)`)
  const setCost = db.prepare('UPDATE spend SET cost_usd = ?, saved_usd = ? WHERE rowid = ?')

  /** It adds no event, so an import can call it for each row. */
  function addRow({ run, branch, step, model, usage, costUsd, savedUsd, imported, createdAt }: DatedSpend) {
    const tokens = [usage.input, usage.output, usage.cacheRead, usage.cacheWrite]
    insert.run(run, branch, step, model, ...tokens, costUsd, savedUsd, Number(imported), createdAt)
    budgets.countSpend({ run, branch, costUsd, imported })
  }

  return {
    addRow,
    /** For a step that takes another's place on its branch. */
    move: (from: StepKey, to: StepKey) => void move.run(to.id, from.run, from.branch, from.id),
    rowsOfRun: (run: RunId) => rowsOfRun.all(run).map(toSpend),
    rowsOfStep: (step: StepKey) => rowsOfStep.all(step.run, step.branch, step.id).map(toSpend),
    unpricedModels: (run: RunId) => unpricedModels.all(run),
    /** Bills the requests that were made while a model had no price. Those that had one keep it. */
    priceUnpriced(model: string, bill: (usage: Usage) => Spend) {
      transaction(() => {
        const billed = new Set<RunId>()
        for (const { id, run, branch, ...usage } of unpriced.all(model)) {
          const { costUsd, savedUsd } = bill(usage)
          setCost.run(costUsd, savedUsd, id)
          budgets.countSpend({ run, branch, costUsd, imported: false })
          billed.add(run)
        }
        for (const run of billed) {
          events.add({ type: 'run', run, subject: null })
          events.changed('graph', run)
        }
      })
    },
    add(spend: SpendRecord) {
      transaction(() => {
        addRow({ ...spend, createdAt: Date.now() })
        events.add({ type: 'branch', run: spend.run, subject: spend.branch })
        runs.touch(spend.run)
      })
    },
    ofRun: (run: RunId, { imported = false } = {}) => toTotal(ofRun.get(run, Number(imported))),
    /** A branch's own requests, never those that it inherited. */
    ofBranch: (run: RunId, branch: BranchId) => toTotal(ofBranch.get(run, branch)),
    ofStep: (step: StepRecord) => toTotal(ofStep.get(step.run, step.branch, step.id)),
    used: budgets.used,
    byStep: (run: RunId) => new Map(byStep.all(run).map((row) => [row.step, toTotal(row)])),
  }
}
