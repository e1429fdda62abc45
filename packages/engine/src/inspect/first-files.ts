import type { StepRecord } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/workspace'
import type { Engine } from '../engine.ts'
import { runOf } from '../record/resolve.ts'

/** The step whose files a step began with. Null is the run's starting tree. */
export function stepBefore({ store }: Engine, { parent, base }: StepRecord): StepRecord | null {
  const id = parent ?? base
  return id && store.steps.get(id)
}

/** An imported log holds no files, so its fork takes in the folder's. That step is a start, not a change. */
export const bringsFirstFiles = ({ kind, detail }: StepRecord) =>
  kind === 'edit' && detail.origin === 'engine'

/** In a run that began as an imported log: the step that brought the files which this one builds on. */
function firstFilesOf(engine: Engine, step: StepRecord): StepRecord | null {
  if (runOf(engine, step.run).start.tree !== EMPTY_TREE) return null
  for (let at: StepRecord | null = step; at && !at.detail.imported; at = stepBefore(engine, at))
    if (bringsFirstFiles(at)) return at
  return null
}

/** For an end of a comparison that has no files (null is the run's start): the first files of the other end. */
export function standIn(engine: Engine, end: StepRecord | null, other: StepRecord): StepRecord | null {
  const hasFiles = end && (end.tree !== EMPTY_TREE || firstFilesOf(engine, end))
  return hasFiles ? null : firstFilesOf(engine, other)
}
