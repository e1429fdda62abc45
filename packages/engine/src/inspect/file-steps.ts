import { pace } from '@anabranch/concurrency'
import { type Hash, hasFiles, type RunRecord, type StepId } from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { entryAt } from '@anabranch/trees'
import { bringsFirstFiles, stepBefore } from './first-files.ts'

/** The steps of a run that changed a file or a folder, by any means. */
export async function stepsThatChanged(records: Records, run: RunRecord, path: string): Promise<StepId[]> {
  const versionIn = (tree: Hash) => {
    const entry = entryAt(records.store.objects, tree, path)
    return entry && `${entry.type} ${entry.hash}`
  }
  const steps = records.store.steps.ofRun(run.id)
  const byId = new Map(steps.map((step) => [step.id, step]))
  const found: StepId[] = []
  for (const step of steps) {
    const before = (step.parent && byId.get(step.parent)) || stepBefore(records, step)
    if (!before || before.tree === step.tree || !hasFiles(before) || bringsFirstFiles(step)) continue
    await pace()
    if (versionIn(before.tree) !== versionIn(step.tree)) found.push(step.id)
  }
  return found
}
