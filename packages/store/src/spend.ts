import type { BranchId, RunId, Spend, SpendRecord, StepId, StepRecord, Usage } from '@anabranch/core'
import type { BudgetUseTable } from './budget-use.ts'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'
import type { RunTable } from './runs.ts'

interface TotalRow {
  requests: number
  input: number
  output: number
  cacheRead: number
  cacheWrite: number
  costUsd: number | null
  savedUsd: number | null
}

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

const toTotal = ({
  requests,
  input,
  output,
  cacheRead,
  cacheWrite,
  costUsd,
  savedUsd,
} = NOTHING): SpendTotal => ({
  requests,
  usage: { input, output, cacheRead, cacheWrite },
  costUsd,
  savedUsd,
})

export function spendTable(db: Database, events: EventTable, runs: RunTable, budgets: BudgetUseTable) {
  const transaction = transactionsOf(db)
  const insert = db.prepare(`
    INSERT INTO spend (run, branch, step, model, input, output, cache_read, cache_write, cost_usd, saved_usd,
                       imported, created_at)
    VALUES (@run, @branch, @step, @model, @input, @output, @cacheRead, @cacheWrite, @costUsd, @savedUsd,
            @imported, @createdAt)`)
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

  return {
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
    add({ usage, ...spend }: SpendRecord) {
      transaction(() => {
        insert.run({ ...spend, ...usage, imported: Number(spend.imported), createdAt: Date.now() })
        budgets.countSpend(spend)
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
