import type { MergeWarning } from '../terms/types.ts'
import { valueAt } from '../terms/versions.ts'
import type { TreeContext } from './context.ts'
import { firstFile } from './file.ts'
import { isLockFile } from './manifests.ts'
import type { Slot } from './slot.ts'

const OF_CONTENT = new Set(['content', 'add-add', 'binary', 'too-large'])

/** A lock file follows from its manifest, so installing renews it better than any choice of hunks. */
export function keepTargetLockFiles(context: TreeContext, slots: readonly Slot[]): MergeWarning[] {
  return slots.flatMap((slot) => {
    if (!('dispute' in slot.outcome)) return []
    const { conflict, content } = slot.outcome.dispute
    const { path, kind } = conflict
    if (!isLockFile(path) || !OF_CONTENT.has(kind)) return []
    const decision = context.decide(conflict)
    // Every side's lines together make no valid lock file.
    const takesAll = decision?.by === 'rule' && decision.resolution.kind === 'hunks'
    if (context.keepsConflict?.(conflict) || (decision && !takesAll)) return []
    // Where only sources added it, the first of them stands in for the target.
    const index = valueAt(content, 0) ? 0 : (content.sides[0] as number)
    const { entry } = valueAt(content, index) ?? firstFile(content)
    slot.outcome = { file: { path, entry } }
    return [{ kind: 'lock-file', path, side: context.sideIds[index] as string }]
  })
}
