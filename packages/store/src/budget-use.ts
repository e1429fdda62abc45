import type { RunId, SpendRecord, StepRecord } from '@anabranch/core'
import type { Database } from './database.ts'

// Running totals, since every fork and request checks its budgets, and a run may hold 100,000 steps.
// Additions are counted in code, since a trigger would slow every insert of an import by a tenth.
export const BUDGET_USE_SCHEMA = `
CREATE TABLE budget_use (
  run TEXT NOT NULL,
  branch TEXT NOT NULL,
  steps INTEGER NOT NULL,
  spent_usd REAL NOT NULL,
  PRIMARY KEY (run, branch)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER step_removed AFTER DELETE ON steps WHEN old.detail NOT LIKE '%"imported":true%' BEGIN
  UPDATE budget_use SET steps = steps - 1 WHERE run = old.run AND branch = old.branch;
END;
CREATE TRIGGER spend_removed AFTER DELETE ON spend WHEN NOT old.imported AND old.cost_usd NOT NULL BEGIN
  UPDATE budget_use SET spent_usd = spent_usd - old.cost_usd WHERE run = old.run AND branch = old.branch;
END;
`

export type BudgetUseTable = ReturnType<typeof budgetUseTable>

/** Count a row in the transaction that adds it. What an import brought was not spent here. */
export function budgetUseTable(db: Database) {
  const add = db.prepare(`
    INSERT INTO budget_use VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET steps = steps + excluded.steps, spent_usd = spent_usd + excluded.spent_usd`)
  // Forks are numbered from 1, so only the branch that stands for the user's folder ends in 0.
  // A branch's descendants are those whose numbers start with its own and a dot.
  const select = db.prepare<{ run: string; number: string | null }, { spentUsd: number; steps: number }>(`
    SELECT total(spent_usd) AS spentUsd, total(iif(number GLOB '*.0', 0, steps)) AS steps
    FROM budget_use u LEFT JOIN branches b ON b.id = u.branch
    WHERE u.run = @run AND (@number IS NULL OR number || '.' GLOB @number || '.*')`)
  return {
    countStep({ run, branch, detail }: StepRecord) {
      if (!detail.imported) add.run(run, branch, 1, 0)
    },
    countSpend({
      run,
      branch,
      costUsd,
      imported,
    }: Pick<SpendRecord, 'run' | 'branch' | 'costUsd' | 'imported'>) {
      if (costUsd && !imported) add.run(run, branch, 0, costUsd)
    },
    /** Against the budget of a run, or of the branch with this number. Unknown prices add nothing. */
    used: (run: RunId, number: string | null) => select.get({ run, number }) ?? { spentUsd: 0, steps: 0 },
  }
}
