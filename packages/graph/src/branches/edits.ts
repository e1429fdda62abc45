import type { StepDraft } from '@anabranch/conversation'
import type { BranchId, BranchRecord, ChangeCounts, StepRecord } from '@anabranch/core'
import type { Move } from '@anabranch/store'
import { environmentOf, type Kernel, type Setup } from '../kernel/kernel.ts'
import { appendStep } from '../steps/append.ts'
import { viewSetup } from '../steps/setup.ts'
import { checkRoom } from './admit.ts'
import { createFork } from './create.ts'
import { moveBetween } from './operations.ts'

/** A step that brings other files, with the counts of what its branch has then changed in all. */
export interface FileStep {
  readonly draft: StepDraft
  readonly changes: ChangeCounts
  /** Recorded right after it, and undone with it. */
  readonly setup?: Setup
}

const appendSetup = (kernel: Kernel, id: BranchId, setup: Setup | undefined) =>
  setup && viewSetup(setup, appendStep(kernel, id, setup.draft))

/** Appends a step that no driver made. Call it within `scheduler.withLock`. `move` is for its undo. */
export function appendFileStep(kernel: Kernel, id: BranchId, { draft, changes, setup }: FileStep) {
  return kernel.store.transaction(() => {
    const before = kernel.store.branches.get(id)
    const step = appendStep(kernel, id, draft)
    const setUp = appendSetup(kernel, id, setup)
    return { step, setup: setUp, move: moveBetween(before, kernel.writer.amend(id, { changes })) }
  })
}

/** Records such a step on a new fork, which has no turn to take and so is done at once. */
export function forkWithFileStep(
  kernel: Kernel,
  from: StepRecord,
  fork: FileStep & { parent: BranchRecord | undefined; label: string; summary: string },
) {
  const { draft, changes, setup, parent, label, summary } = fork
  checkRoom(kernel, from.run, 1)
  const origin = draft.detail?.origin ?? 'person'
  const group = { parent, origin, settings: from.settings, environment: environmentOf(kernel, parent) }
  return kernel.store.transaction(() => {
    const { id, head: step } = createFork(kernel, from, group, { instruction: null, label }, [draft])
    const setUp = appendSetup(kernel, id, setup)
    const { head } = kernel.writer.transition(id, 'end', {
      changes,
      result: { verdict: 'done', summary, artifacts: [] },
    })
    const move: Move = { branch: id, from: { head, hidden: true }, to: { head, hidden: false } }
    return { step: kernel.store.steps.get(step), setup: setUp, move }
  })
}
