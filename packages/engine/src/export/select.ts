import type { BranchId, BranchRecord, RunRecord, StepId, StepRecord } from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import type { MergeRecord } from '@anabranch/store'
import type { ArchiveRecord } from '../archive/format.ts'

/** The steps that some heads rest on, through parents, bases and merges, in the order recorded. */
function stepsBehind(
  heads: StepId[],
  all: readonly StepRecord[],
  merges: readonly MergeRecord[],
): StepRecord[] {
  const landedAt = new Map(merges.map((merge) => [merge.landed?.step, merge]))
  const needed = new Set<StepId | null>(heads)
  for (const step of all.toReversed()) {
    if (!needed.has(step.id)) continue
    const picked = landedAt.get(step.id)?.sources.map(({ head }) => head) ?? []
    for (const id of [step.parent, step.base, ...step.merged, ...picked]) needed.add(id)
  }
  return all.filter((step) => needed.has(step.id))
}

/** Of a hidden branch, such as a deleted one or the folder's, only the part that others rest on comes along. */
function branchesOf(all: readonly BranchRecord[], steps: readonly StepRecord[]): BranchRecord[] {
  const lastSteps = new Map<BranchId, StepId>(steps.map((step) => [step.branch, step.id]))
  return all.flatMap((branch) => {
    if (!branch.hidden) return [branch]
    const head = lastSteps.get(branch.id)
    return head ? [{ ...branch, head, result: head === branch.head ? branch.result : null }] : []
  })
}

const tagged = <Type extends ArchiveRecord['type'], Value>(type: Type, values: Value[]) =>
  values.map((value) => ({ type, value }))

/** A run's records at one moment, in an archive's order. What was undone or deleted is left out. */
export function selectRecords({ store }: Records, run: RunRecord): ArchiveRecord[] {
  const { id, title, start, options, scripted, createdAt } = run
  const branches = store.branches.ofRun(id)
  const shown = branches.filter((branch) => !branch.hidden)
  const merges = store.merges.ofRun(id)
  const pending = merges.filter(
    (merge) => !merge.landed && shown.some((branch) => branch.id === merge.target),
  )
  const heads = [...shown, ...pending.flatMap((merge) => merge.sources)].map(({ head }) => head)
  const steps = stepsBehind(heads, store.steps.ofRun(id), merges)

  const taken = new Set<StepId | null>(steps.map((step) => step.id))
  const isTaken = ({ step }: { step: StepId | null }) => taken.has(step)
  const marks = [...store.marks.byStep(id)].map(([step, mark]) => ({ step, ...mark }))
  const kept = branchesOf(branches, steps).map(({ approval: _approval, ...branch }) => {
    const resultStep = branch.result && store.branches.resultStepOf(branch.id)
    return resultStep && resultStep !== branch.head && taken.has(resultStep)
      ? { ...branch, resultStep }
      : branch
  })
  const keptMerges = merges
    .filter((merge) => (merge.landed ? isTaken(merge.landed) : pending.includes(merge)))
    // A landed merge's resolutions serve only its undo, which an archive does not hold.
    .map((merge) => (merge.landed ? { ...merge, resolutions: [] } : merge))
  return [
    { type: 'run', value: { id, title, startTree: start.tree, options, scripted, createdAt } },
    ...tagged('step', steps),
    ...tagged('result', store.branches.pastResults(id).filter(isTaken)),
    ...tagged('branch', kept),
    ...tagged('spend', store.spend.rowsOfRun(id)),
    ...tagged('check', store.checks.ofRun(id).filter(isTaken)),
    ...tagged('mark', marks.filter(isTaken)),
    ...tagged('merge', keptMerges),
  ]
}
