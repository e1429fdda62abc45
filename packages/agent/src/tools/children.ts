import { AnabranchError, type BranchRecord, isActive } from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'

/** One of the agent's own children, by number, id or label. */
export function childNamed(branch: Pick<BranchHandle, 'children'>, given: string): BranchRecord {
  const children = branch.children()
  const labelled = children.filter((child) => child.label === given)
  const child =
    children.find(({ id, number }) => number === given || id === given) ??
    (labelled.length === 1 ? labelled[0] : undefined)
  if (child) return child
  const known = children.map(({ number, label }) => `${number} (${label})`).join(', ')
  throw new AnabranchError('unknown-child', `"${given}" is not one of your own children.`, {
    hint: known ? `Yours are ${known}.` : 'You have started none.',
    kind: 'not-found',
  })
}

export function finishedChild(branch: Pick<BranchHandle, 'children'>, given: string): BranchRecord {
  const child = childNamed(branch, given)
  if (!isActive(child)) return child
  throw new AnabranchError('child-running', `Branch ${child.number} is still running.`, {
    hint: 'Try again later.',
  })
}
