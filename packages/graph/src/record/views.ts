import {
  agentOf,
  type Branch,
  type BranchRecord,
  type CheckOutcome,
  type Graph,
  type Hash,
  isActive,
  latestChecks,
  needsYou,
  type Run,
  type RunId,
  type RunRecord,
  type Spend,
  type Step,
  type StepId,
  type StepRecord,
} from '@anabranch/core'
import type { Mark, SpendTotal } from '@anabranch/store'
import { hasServices } from '@anabranch/workspace'
import type { Records } from './records.ts'
import { isAnsweredInForks, viewResult } from './results.ts'

// What the API shows of the records.

const spendOf = ({ usage, costUsd, savedUsd }: SpendTotal, scripted = false): Spend =>
  scripted ? { usage, costUsd: null, savedUsd: null } : { usage, costUsd, savedUsd }

/** One run's damaged settings must not keep the others from being listed. Opening it reports them. */
function isExternal(history: Records['history'], settings: Hash): boolean {
  try {
    return history.settings(settings).agent !== undefined
  } catch {
    return false
  }
}

export function viewRun(records: Records, run: RunRecord): Run {
  const { store, history } = records
  const tally = store.branches.tally(run.id)
  const count = (test: (group: (typeof tally)[number]) => boolean) =>
    tally.reduce((sum, group) => sum + (test(group) ? group.count : 0), 0)
  const answered = tally.some(({ verdict }) => verdict === 'blocked')
    ? store.branches
        .ofRun(run.id)
        .filter((each) => !each.hidden && !each.archived && isAnsweredInForks(records, each))
    : []
  const spend = store.spend.ofRun(run.id)
  const imported = store.spend.ofRun(run.id, { imported: true })
  return {
    id: run.id,
    title: run.title,
    project: run.project,
    startTree: run.start.tree,
    options: run.options,
    scripted: run.scripted,
    ...(tally.some(({ settings }) => isExternal(history, settings)) && { hasExternalAgent: true }),
    archived: run.archived,
    ...spendOf(spend, run.scripted),
    ...(spend.costUsd === null && !run.scripted && { unpricedModels: store.spend.unpricedModels(run.id) }),
    importedSpend: imported.requests > 0 ? spendOf(imported) : null,
    branches: count(() => true),
    running: count(isActive),
    needsYou:
      count(
        ({ status, verdict, archived }) => !archived && needsYou({ status, result: verdict && { verdict } }),
      ) - answered.length,
    createdAt: run.createdAt,
    updatedAt: run.updatedAt,
  }
}

export function viewBranch(records: Records, branch: BranchRecord): Branch {
  const { store, history } = records
  const { provider, model, effort, agent } = history.settings(branch.settings)
  const { call: _call, inbox, settings: _settings, inFlight: _inFlight, hidden: _hidden, ...shown } = branch
  const head = store.steps.find(branch.head)
  return {
    ...shown,
    result: viewResult(records, branch),
    instruction: branch.instruction?.text ?? null,
    ...(head && hasServices(head) && { hasServices: true }),
    queued: inbox.map((message) => message.text),
    agent: agentOf({ agent }),
    model: { provider, model, effort },
    ...spendOf(store.spend.ofBranch(branch.run, branch.id), store.runs.find(branch.run)?.scripted),
  }
}

function stepWith(step: StepRecord, mark?: Mark, spend?: SpendTotal, all: CheckOutcome[] = []): Step {
  const { id, parent, base, merged, branch, kind, name, depth, tree, detail, createdAt } = step
  const own = { id, parent, base, merged: [...merged], branch, kind, name, depth, tree, detail, createdAt }
  const checks = latestChecks([{ checks: all }])
  return {
    ...own,
    ...mark,
    spend: spend?.requests ? spendOf(spend) : undefined,
    check: checks[0],
    ...(checks.length > 1 && { checks }),
  }
}

export const viewStep = ({ store }: Records, step: StepRecord): Step =>
  stepWith(step, store.marks.find(step.run, step.id), store.spend.ofStep(step), store.checks.ofStep(step))

/** Many steps of one run, in three queries. */
function viewSteps({ store }: Records, run: RunId, steps: readonly StepRecord[]): Step[] {
  const marks = store.marks.byStep(run)
  const spend = store.spend.byStep(run)
  const checks = store.checks.byStep(run)
  return steps.map((step) => stepWith(step, marks.get(step.id), spend.get(step.id), checks.get(step.id)))
}

export const viewBranches = (records: Records, run: RunId): Branch[] =>
  records.store.branches
    .ofRun(run)
    .filter((branch) => !branch.hidden)
    .map((branch) => viewBranch(records, branch))

export function viewLog(records: Records, branch: BranchRecord): Step[] {
  const steps = records.history.path(branch.head).map((step) => step.record)
  return viewSteps(records, branch.run, steps)
}

/** Holds the steps in some visible branch's history, so undone ones drop out. */
export function viewGraph(records: Records, run: RunRecord): Graph {
  const branches = viewBranches(records, run.id)
  const reached = new Set<StepId | null>(branches.map((branch) => branch.head))
  const steps = records.store.steps.ofRun(run.id)
  for (const step of steps.toReversed()) if (reached.has(step.id)) reached.add(step.parent)
  const shown = steps.filter((step) => reached.has(step.id))
  return {
    run: viewRun(records, run),
    branches,
    steps: viewSteps(records, run.id, shown),
    seq: records.store.events.latest(),
  }
}
