import type { BranchRecord, StepRecord } from '@anabranch/core'
import type { Kernel } from '../kernel/kernel.ts'
import type { Records } from '../record/records.ts'
import { appendStep } from '../steps/append.ts'

const isManual = ({ kind, detail }: StepRecord) =>
  detail.origin === 'person' && (kind === 'edit' || kind === 'tool')

/** A fork that began with an edited result or file has that edit for its instruction, so its retry gets it too. */
export function repeatManualStep(kernel: Kernel, original: BranchRecord, retry: BranchRecord): BranchRecord {
  const step = manualStepOf(kernel, original)
  if (!step) return retry
  const { kind, name, reads, detail } = step
  appendStep(kernel, retry.id, {
    kind,
    name,
    reads,
    detail,
    files: step,
    content: kernel.history.at(step.id).content(),
  })
  return kernel.store.branches.get(retry.id)
}

export function manualStepOf(records: Records, branch: BranchRecord): StepRecord | undefined {
  if (!branch.forkedFrom) return undefined
  const own = records.history.path(branch.head).slice(records.store.steps.get(branch.forkedFrom).depth)
  const first = own.find(({ record }) => !record.detail.notRun)?.record
  return first && isManual(first) ? first : undefined
}
