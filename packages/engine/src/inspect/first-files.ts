import { hasFiles, type StepRecord } from '@anabranch/core'
import { type Records, runOf } from '@anabranch/graph'
import { EMPTY_TREE } from '@anabranch/trees'

/** The step whose files a step began with. Null is the run's starting tree. */
export function stepBefore({ store }: Records, { parent, base }: StepRecord): StepRecord | null {
  const id = parent ?? base
  return id && store.steps.get(id)
}

/** An imported log holds no files, so its fork takes in the folder's. That step is a start, not a change. */
export const bringsFirstFiles = ({ kind, detail }: StepRecord) =>
  kind === 'edit' && detail.origin === 'engine' && detail.tool === undefined

/** In a run that began as an imported log: the step that brought the files which this one builds on. */
function firstFilesOf(records: Records, step: StepRecord): StepRecord | null {
  if (runOf(records, step.run).start.tree !== EMPTY_TREE) return null
  for (let at: StepRecord | null = step; at && hasFiles(at); at = stepBefore(records, at))
    if (bringsFirstFiles(at)) return at
  return null
}

/** For an end of a comparison that has no files (null is the run's start): the first files of the other end. */
export function fallbackEnd(records: Records, end: StepRecord | null, other: StepRecord): StepRecord | null {
  const holdsFiles = end && (end.tree !== EMPTY_TREE || firstFilesOf(records, end))
  return holdsFiles ? null : firstFilesOf(records, other)
}
