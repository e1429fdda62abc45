import type { BranchId, BranchRecord, RunRecord, StepId } from '@anabranch/core'
import type { Engine } from '../../engine.ts'
import type { ArchiveRecord } from './format.ts'

/** A run's records at one moment, in an archive's order. What was undone is left out. */
export function selectRecords({ store }: Engine, run: RunRecord): ArchiveRecord[] {
  const { id, title, start, options, scripted, createdAt } = run
  const allSteps = store.steps.ofRun(id)
  const allBranches = store.branches.ofRun(id)
  const allMerges = store.archive.merges(id)
  const stepsById = new Map(allSteps.map((step) => [step.id, step]))
  const branchesById = new Map<BranchId | null, BranchRecord>(
    allBranches.map((branch) => [branch.id, branch]),
  )

  const steps = new Set<StepId | null>()
  const branches = new Set<BranchRecord>()
  const takeBranch = (branch: BranchRecord | undefined) => {
    for (let next = branch; next && !branches.has(next); next = branchesById.get(next.parent)) {
      branches.add(next)
      steps.add(next.head).add(next.forkedFrom)
    }
  }
  for (const branch of allBranches) if (!branch.hidden) takeBranch(branch)
  const isOpen = (merge: (typeof allMerges)[number]) =>
    !merge.landed && branchesById.get(merge.target)?.hidden === false
  for (const merge of allMerges.filter(isOpen)) for (const source of merge.sources) steps.add(source.head)
  const landedAt = new Map(allMerges.map((merge) => [merge.landed?.step, merge]))
  // The set grows as it is walked. A hidden branch, such as the folder's, comes along if a merge leads to it.
  for (const stepId of steps) {
    const step = stepId && stepsById.get(stepId)
    if (!step) continue
    const picked = landedAt.get(step.id)?.sources.map(({ head }) => head) ?? []
    for (const next of [step.parent, step.base, ...step.merged, ...picked]) steps.add(next)
    takeBranch(branchesById.get(step.branch))
  }

  const isTaken = ({ step }: { step: StepId | null }) =>
    step !== null && steps.has(step) && stepsById.has(step)
  const merges = allMerges.filter(
    (merge) =>
      (merge.landed ? isTaken(merge.landed) : isOpen(merge)) &&
      merge.sources.every(({ head }) => stepsById.has(head)),
  )
  const marks = [...store.marks.byStep(id)].map(([step, mark]) => ({ step, ...mark }))
  const as = <Type extends ArchiveRecord['type'], Value>(type: Type, values: Value[]) =>
    values.map((value) => ({ type, value }))
  return [
    { type: 'run', value: { id, title, startTree: start.tree, options, scripted, createdAt } },
    ...as(
      'step',
      allSteps.filter((step) => steps.has(step.id)),
    ),
    ...as('result', store.archive.pastResults(id).filter(isTaken)),
    ...as(
      'branch',
      allBranches.filter((branch) => branches.has(branch)).map(({ approval: _, ...branch }) => branch),
    ),
    ...as('spend', store.archive.spendOfRun(id)),
    ...as('check', store.archive.checks(id).filter(isTaken)),
    ...as('mark', marks.filter(isTaken)),
    ...as('merge', merges),
  ]
}
