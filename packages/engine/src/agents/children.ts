import { AnabranchError, type BranchRecord, type Files, isActive } from '@anabranch/core'
import type { Engine } from '../engine.ts'
import { openCalls } from '../record/calls.ts'
import type { ToolCall } from '../tools/tool.ts'

/** The branches that an agent started itself. People's forks of it are none of its business. */
export const childrenOf = ({ engine, branch }: Pick<ToolCall, 'engine' | 'branch'>) =>
  engine.store.branches.childrenOf(branch).filter((child) => child.origin === 'agent' && !child.hidden)

/** One of the caller's own children, by number, id or label. */
export function childNamed(call: ToolCall, given: string): BranchRecord {
  const children = childrenOf(call)
  const labelled = children.filter((child) => child.label === given)
  const child =
    children.find(({ id, number }) => number === given || id === given) ??
    (labelled.length === 1 ? labelled[0] : undefined)
  if (!child) {
    const known = children.map(({ number, label }) => `${number} (${label})`).join(', ')
    throw new AnabranchError('unknown-child', `"${given}" is not one of your own children.`, {
      hint: known ? `Yours are ${known}.` : 'You have started none.',
      kind: 'not-found',
    })
  }
  return child
}

export function finishedChild(call: ToolCall, given: string): BranchRecord {
  const child = childNamed(call, given)
  if (isActive(child)) {
    throw new AnabranchError('child-running', `Branch ${child.number} is still running.`, {
      hint: 'Try again later.',
    })
  }
  return child
}

export function readableBy(call: ToolCall, given: string): { branch: BranchRecord; files: Files } {
  const branch = finishedChild(call, given)
  const { tree, layers } = call.engine.store.steps.get(branch.head)
  return { branch, files: { tree, layers } }
}

/**
 * What the call that is open at the parent's head has started, in order. An id is unique only within one
 * request, so after a summary it may be that of an earlier call, whose children are older than the head.
 */
export function madeByCall({ store }: Engine, parent: BranchRecord, call: string): BranchRecord[] {
  const children = store.branches.childrenOf(parent).filter((child) => child.call === call)
  return children.filter(({ createdAt }) => createdAt >= store.steps.get(parent.head).createdAt)
}

/** The children that the branch's first open call has started, if it is such a call. */
export function childrenOfOpenCall(engine: Engine, branch: BranchRecord): BranchRecord[] {
  const [call] = openCalls(engine.history.at(branch.head))
  return call ? madeByCall(engine, branch, call.id).filter(({ hidden }) => !hidden) : []
}
