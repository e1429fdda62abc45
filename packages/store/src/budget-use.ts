import type { RunId } from '@anabranch/core'
import type { Database } from './database.ts'

const isOwn = (step: string) => `${step}.detail NOT LIKE '%"imported":true%'`

const count = (row: string, steps: number, usd: string) => `BEGIN
  INSERT INTO budget_use VALUES (${row}.run, ${row}.branch, ${steps}, ${usd})
  ON CONFLICT DO UPDATE SET steps = steps + excluded.steps, spent_usd = spent_usd + excluded.spent_usd;
END`

// Running totals, since every fork and request checks its budgets, and a run may hold 100,000 steps.
export const BUDGET_USE_SCHEMA = `
CREATE TABLE budget_use (
  run TEXT NOT NULL,
  branch TEXT NOT NULL,
  steps INTEGER NOT NULL,
  spent_usd REAL NOT NULL,
  PRIMARY KEY (run, branch)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER step_added AFTER INSERT ON steps WHEN ${isOwn('new')} ${count('new', 1, '0')};
CREATE TRIGGER spend_added AFTER INSERT ON spend WHEN NOT new.imported AND new.cost_usd > 0
${count('new', 0, 'new.cost_usd')};

CREATE TRIGGER step_removed AFTER DELETE ON steps WHEN ${isOwn('old')} BEGIN
  UPDATE budget_use SET steps = steps - 1 WHERE run = old.run AND branch = old.branch;
END;
CREATE TRIGGER spend_removed AFTER DELETE ON spend WHEN NOT old.imported AND old.cost_usd > 0 BEGIN
  UPDATE budget_use SET spent_usd = spent_usd - old.cost_usd WHERE run = old.run AND branch = old.branch;
END;
`

/** What counts against the budget of a run, or of the branch with this number. Unknown prices add nothing. */
export function budgetUse(db: Database) {
  // Forks are numbered from 1, so only the branch that stands for the user's folder ends in 0.
  // A branch's descendants are those whose numbers start with its own and a dot.
  const select = db.prepare<{ run: string; number: string | null }, { spentUsd: number; steps: number }>(`
    SELECT total(spent_usd) AS spentUsd, total(iif(number GLOB '*.0', 0, steps)) AS steps
    FROM budget_use u LEFT JOIN branches b ON b.id = u.branch
    WHERE u.run = @run AND (@number IS NULL OR number || '.' GLOB @number || '.*')`)
  return (run: RunId, number: string | null) => select.get({ run, number }) ?? { spentUsd: 0, steps: 0 }
}
