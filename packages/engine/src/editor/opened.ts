import type { BranchId, Hash, StepId } from '@anabranch/core'
import type { Records } from '@anabranch/graph'

/** A folder that a person edits. It is stored, so edits made while no server runs are found later. */
export interface Opened {
  readonly folder: string
  readonly branch: BranchId
  /** The last step that the folder was made to show. Its edits fork from there if they conflict. */
  readonly shown: StepId
  /** What the folder held when it was last written or recorded: the base of its next edits. */
  readonly known: Hash
  /** Set while its latest edits have only deleted files, and so may be the start of its removal. */
  readonly deletions?: {
    /** What it held before them. */
    readonly from: Hash
    readonly operations: readonly number[]
    /** When the last was recorded. */
    readonly at: number
  }
}

const NAME = 'opened-folders'

export const allOpened = (records: Records) => records.store.preferences.get<Opened[]>(NAME) ?? []

export const openedAt = (records: Records, folder: string) =>
  allOpened(records).find((each) => each.folder === folder)

/** Null forgets the folder. */
export function saveOpened(records: Records, folder: string, opened: Opened | null) {
  const others = allOpened(records).filter((each) => each.folder !== folder)
  records.store.preferences.set(NAME, opened ? [...others, opened] : others)
}
