import {
  AnabranchError,
  type BranchRecord,
  type BudgetUse,
  counted,
  formatUsd,
  type RunRecord,
} from '@anabranch/core'
import type { Records } from './records.ts'
import { runOf } from './resolve.ts'

export type NamedBudget = BudgetUse & { id: string; owner: string }

export class BudgetError extends AnabranchError {
  constructor({ budget, of }: { budget: NamedBudget; of: 'steps' | 'dollars' }) {
    const { owner, budgetUsd, spentUsd, maxSteps } = budget
    const message =
      of === 'steps'
        ? `${owner} has reached its limit of ${counted(maxSteps ?? 0, 'step')}.`
        : `${owner} has spent ${formatUsd(spentUsd)} of its ${formatUsd(budgetUsd)} budget, and what is left does not cover another request.`
    const flag = of === 'steps' ? '--max-steps N' : '--budget USD'
    super(of === 'steps' ? 'step-limit-reached' : 'budget-reached', message, {
      hint: `Raise it and resume. The command is \`anabranch budget ${budget.id} ${flag}\`.`,
      kind: 'conflict',
    })
  }
}

/** The budgets over a branch: its own and its ancestors', where they have one, and last the run's. */
export function budgetsOver(
  records: Records,
  { id: run, options }: RunRecord,
  branch: BranchRecord | undefined,
): NamedBudget[] {
  const { branches, spend } = records.store
  const budgets: NamedBudget[] = []
  for (let each = branch; each; each = each.parent ? branches.find(each.parent) : undefined) {
    const { budgetUsd = null, maxSteps = null } = each.options
    if (budgetUsd === null && maxSteps === null) continue
    const { id, number } = each
    budgets.push({
      id,
      branch: id,
      owner: `Branch ${number}`,
      budgetUsd,
      maxSteps,
      ...spend.used(run, number),
    })
  }
  const { budgetUsd, maxSteps } = options
  return [
    ...budgets,
    { id: run, branch: null, owner: 'The run', budgetUsd, maxSteps, ...spend.used(run, null) },
  ]
}

export const listBudgets = (records: Records, branch: BranchRecord): BudgetUse[] =>
  budgetsOver(records, runOf(records, branch.run), branch).map(({ id: _id, owner: _owner, ...use }) => use)

/** Refuses another request under a budget that is used up. */
export function checkBudgets(budgets: readonly NamedBudget[]): void {
  for (const budget of budgets) {
    if (budget.steps >= (budget.maxSteps ?? Infinity)) throw new BudgetError({ budget, of: 'steps' })
    if (budget.spentUsd >= (budget.budgetUsd ?? Infinity)) throw new BudgetError({ budget, of: 'dollars' })
  }
}

/** Refuses to add branches under a budget that is used up. */
export function checkBudget(records: Records, run: RunRecord, parent: BranchRecord | undefined): void {
  // A model that costs nothing can work under a budget of nothing.
  const budgets = budgetsOver(records, run, parent)
  checkBudgets(budgets.map((budget) => (budget.spentUsd > 0 ? budget : { ...budget, budgetUsd: null })))
}
