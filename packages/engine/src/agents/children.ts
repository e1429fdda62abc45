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

/** The children that the branch's first open call has started, if it is such a call. */
export function childrenOfOpenCall(engine: Engine, branch: BranchRecord): BranchRecord[] {
  const [call] = openCalls(engine.history.at(branch.head))
  return call ? childrenOf({ engine, branch }).filter((child) => child.call === call.id) : []
}
