import { type BranchRecord, hasFiles, type Result } from '@anabranch/core'
import type { Records } from './records.ts'

/** It ended with a question. A branch that a limit blocked has a `reason`, and no answer helps it. */
export const hasAsked = ({ result }: BranchRecord) => result?.verdict === 'blocked' && !result.reason

export const isAnsweredInForks = ({ store }: Records, branch: BranchRecord) =>
  hasAsked(branch) &&
  store.branches
    .childrenOf(branch)
    .some(({ hidden, forkedFrom, instruction }) => !hidden && instruction && forkedFrom === branch.head)

function haveFilesChanged({ store }: Records, branch: BranchRecord): boolean {
  const at = store.branches.resultStepOf(branch.id)
  const judged = at && at !== branch.head ? store.steps.find(at) : undefined
  return judged !== undefined && hasFiles(judged) && judged.tree !== store.steps.find(branch.head)?.tree
}

/** The stored result, with flags for what has happened since. They are derived, so an undo clears them. */
export const viewResult = (records: Records, branch: BranchRecord): Result | null =>
  branch.result && {
    ...branch.result,
    ...(haveFilesChanged(records, branch) && { filesChangedSince: true }),
    ...(isAnsweredInForks(records, branch) && { answeredInForks: true }),
  }
