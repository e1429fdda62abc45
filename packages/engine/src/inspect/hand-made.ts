import type { BranchRecord, StepRecord } from '@anabranch/core'
import type { Engine } from '../engine.ts'
import { appendStep } from '../record/append.ts'

const isHandMade = ({ kind, detail }: StepRecord) =>
  detail.origin === 'person' && (kind === 'edit' || kind === 'tool')

/** A fork that began with an edited result or file has that edit for its instruction, so its retry gets it too. */
export function repeatHandMadeStep(
  engine: Engine,
  original: BranchRecord,
  retry: BranchRecord,
): BranchRecord {
  const step = handMadeStepOf(engine, original)
  if (!step) return retry
  const { kind, name, reads, detail } = step
  appendStep(engine, retry.id, {
    kind,
    name,
    reads,
    detail,
    files: step,
    content: engine.history.at(step.id).content(),
  })
  return engine.store.branches.get(retry.id)
}

export function handMadeStepOf(engine: Engine, branch: BranchRecord): StepRecord | undefined {
  if (!branch.forkedFrom) return undefined
  const own = engine.history.path(branch.head).slice(engine.store.steps.get(branch.forkedFrom).depth)
  const first = own.find(({ record }) => !record.detail.notRun)?.record
  return first && isHandMade(first) ? first : undefined
}
