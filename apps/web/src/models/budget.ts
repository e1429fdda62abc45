import type { Branch, Run, RunOptions } from '@anabranch/core'
import { client } from '../data/client.ts'
import { resumeBranch } from '../state/branch-actions.ts'
import { shownBranches } from '../state/open-run.ts'

export const blockedByBudget = ({ result }: Branch) =>
  result?.reason?.code === 'budget-reached' || result?.reason?.code === 'step-limit-reached'

/** After a budget was raised. A branch that another budget still holds just stays blocked, at no cost. */
export async function resumeBlocked(): Promise<void> {
  await Promise.all(shownBranches().filter(blockedByBudget).map(resumeBranch))
}

type Limits = Partial<Pick<RunOptions, 'budgetUsd' | 'maxSteps'>>

export const isRaised = (before: Limits, after: Limits) =>
  (['budgetUsd', 'maxSteps'] as const).some(
    (limit) => (after[limit] ?? Infinity) > (before[limit] ?? Infinity),
  )

/** Saves the options. If a limit was raised, resumes the branches that had reached one. */
export async function changeRunOptions(run: Run, options: Partial<RunOptions>): Promise<void> {
  await client.call('PATCH /runs/:run', { params: { run: run.id }, body: { options } })
  if (isRaised(run.options, { ...run.options, ...options })) await resumeBlocked()
}
