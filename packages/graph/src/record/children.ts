import { openCalls } from '@anabranch/conversation'
import type { BranchRecord } from '@anabranch/core'
import type { Records } from './records.ts'

/** The branches that an agent started itself, without people's forks of it. */
export const ownChildren = ({ store }: Records, parent: BranchRecord) =>
  store.branches.childrenOf(parent).filter((child) => child.origin === 'agent' && !child.hidden)

/**
 * What the call that is open at the parent's head has started, in order. An id is unique only within one
 * request, so after a summary it may be that of an earlier call, whose children are older than the head.
 */
export function madeByCall({ store }: Records, parent: BranchRecord, call: string): BranchRecord[] {
  const children = store.branches.childrenOf(parent).filter((child) => child.call === call)
  return children.filter(({ createdAt }) => createdAt >= store.steps.get(parent.head).createdAt)
}

/** The children that the branch's first open call has started, if it is such a call. */
export function childrenOfOpenCall(records: Records, branch: BranchRecord): BranchRecord[] {
  const [call] = openCalls(records.history.at(branch.head))
  return call ? madeByCall(records, branch, call.id).filter(({ hidden }) => !hidden) : []
}

/** The approval that a branch waits for is its own call's, and not a child's that it passes on. */
export const hasOwnApproval = ({ head, approval }: BranchRecord) => approval?.call.split('/')[0] === head

/** A message to an agent that has children at work waits for their results. */
export const mayReadInbox = (records: Records, branch: BranchRecord) =>
  branch.inbox.length > 0 && childrenOfOpenCall(records, branch).length === 0
