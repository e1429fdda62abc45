import { pace } from '@anabranch/concurrency'
import type { Result, RunId, StepId, StepRecord } from '@anabranch/core'
import { type History, loadAncestry } from '@anabranch/merge'
import type { PinnedSource } from '@anabranch/store'
import type { Records } from '../record/records.ts'
import { runOf } from '../record/resolve.ts'

interface RunHistory extends History {
  step(id: StepId): StepRecord
}

/** A run's steps for finding ancestors. Each is read and checked once. */
export function historyOfRun(records: Records, run: RunId): RunHistory {
  const known = new Map<StepId, StepRecord>()
  return {
    start: runOf(records, run).start.tree,
    step(id) {
      const step = known.get(id) ?? records.store.steps.get(id)
      known.set(id, step)
      return step
    },
  }
}

/** The part of a source's conversation that the target has not had, oldest first. */
export interface UnseenSteps {
  readonly source: PinnedSource
  readonly steps: readonly { step: StepRecord; result: Result | null }[]
}

/** Steps that several sources share are told once, with the first of them. */
export async function findUnseenSteps(
  records: Records,
  history: RunHistory,
  target: StepId,
  sources: readonly PinnedSource[],
): Promise<UnseenSteps[]> {
  const heads = sources.map(({ head }) => head)
  const ancestry = await loadAncestry(history, [target, ...heads])
  const told = new Set<StepId>()
  const unseenSteps: UnseenSteps[] = []
  for (const source of sources) {
    const unseen = new Set(ancestry.stepsOnlyIn(source.head, target).map(({ id }) => id))
    const bringsUnseen = (head: StepId) => unseen.has(head) && !heads.includes(head)
    const steps = []
    for (let id: StepId | null = source.head; id && unseen.has(id) && !told.has(id); ) {
      const step = history.step(id)
      const repeatsKnown = step.merged.length > 0 && !step.merged.some(bringsUnseen)
      if (!repeatsKnown) steps.push({ step, result: records.store.branches.resultAt(id) })
      told.add(id)
      id = step.parent
      await pace()
    }
    unseenSteps.push({ source, steps: steps.reverse() })
  }
  return unseenSteps
}
