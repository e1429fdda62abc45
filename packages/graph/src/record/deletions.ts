// A delete is no operation, but whoever then asks to undo "the last thing" must hear of it.
import type { BranchId, RunId } from '@anabranch/core'
import type { Records } from './records.ts'

interface Deletion {
  branch: BranchId
  at: number
}

const keyOf = (run: RunId) => `deleted.${run}`

/** Null forgets it. */
export const noteDeletion = ({ store }: Pick<Records, 'store'>, run: RunId, branch: BranchId | null) =>
  store.preferences.set(keyOf(run), branch && ({ branch, at: Date.now() } satisfies Deletion))

/** The label of the run's last deleted branch, if it was deleted after this time. */
export function deletedSince({ store }: Records, run: RunId, time = 0): string | undefined {
  const deletion = store.preferences.get<Deletion>(keyOf(run))
  return deletion && deletion.at > time ? store.branches.find(deletion.branch)?.label : undefined
}
