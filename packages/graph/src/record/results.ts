import { type BranchRecord, hasFiles, type Result } from '@anabranch/core'
import type { Records } from './records.ts'

/** A limit blocks a branch too, but no answer lifts that. */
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

/** The stored result, with what has overtaken it since. An undo therefore takes that back too. */
export const viewResult = (records: Records, branch: BranchRecord): Result | null =>
  branch.result && {
    ...branch.result,
    ...(haveFilesChanged(records, branch) && { filesChangedSince: true }),
    ...(isAnsweredInForks(records, branch) && { answeredInForks: true }),
  }
