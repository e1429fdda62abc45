import type { PlacedFile } from '@anabranch/trees'
import type { FileVersions } from './context.ts'
import type { FileOutcome } from './file.ts'

/** One file's progress through a merge. */
export interface Slot {
  readonly versions: FileVersions
  /** `held` waits on another file's conflict. */
  outcome: FileOutcome | { held: true }
}

export const settledFile = ({ outcome }: Slot): PlacedFile | null | undefined =>
  'file' in outcome ? outcome.file : undefined
