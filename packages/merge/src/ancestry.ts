import { pace } from '@anabranch/concurrency'
import type { Hash, StepId, StepRecord } from '@anabranch/core'

export type StepLinks = Pick<
  StepRecord,
  'parent' | 'base' | 'merged' | 'tree' | 'reads' | 'depth' | 'createdAt'
>

export interface History {
  /** The run's starting tree: the base of steps that have no ancestor in common. */
  readonly start: Hash
  /** Throws for an unknown or damaged step. */
  step(id: StepId): StepLinks
}

/**
 * A step and its ancestors, as one bit for each junction among them. Only a head, or a step with two
 * children, can be a best common ancestor, so a chain of any length costs no bits. Ancestors have lower bits.
 */
export type Reach = bigint

export interface Ancestor {
  readonly id: StepId
  readonly step: StepLinks
  readonly reach: Reach
}

export interface Ancestry {
  head(id: StepId): Ancestor
  /** The steps within `reach` that are not an ancestor of another within it. */
  latest(reach: Reach): Ancestor[]
  /** The steps that lead to one head and not to the other, in no particular order. */
  stepsOnlyIn(head: StepId, other: StepId): Ancestor[]
}

interface Node extends Ancestor {
  reach: Reach
  readonly parents: Node[]
  children: number
}

export async function loadAncestry(history: History, heads: readonly StepId[]): Promise<Ancestry> {
  const sorted = [...new Set(heads)].sort()
  const nodes = await walkBack(history, sorted)
  const head = (id: StepId) => nodes.get(id) as Node
  const junctions = numberJunctions(sorted.map(head))
  return {
    head,
    latest(reach) {
      const found: Node[] = []
      for (let rest = reach; rest !== 0n; ) {
        const junction = junctions[rest.toString(2).length - 1] as Node
        found.push(junction)
        rest &= ~junction.reach
      }
      return found
    },
    stepsOnlyIn(id, other) {
      const shared = head(other).reach
      // Every step leads up to a junction, and is shared if that junction is.
      const isShared = (node: Node) =>
        (node.children > 1 || sorted.includes(node.id)) && (node.reach & shared) === node.reach
      const own = new Set([head(id)].filter((node) => !isShared(node)))
      for (const node of own) for (const parent of node.parents) if (!isShared(parent)) own.add(parent)
      return [...own]
    },
  }
}

const isNewer = (a: Node, b: Node) => (a.step.createdAt - b.step.createdAt || a.step.depth - b.step.depth) > 0

/**
 * Loads steps until every path from the heads runs through one step, below which nothing can matter. Taking
 * the newest first finds that step early; the result is right in any order, so clocks need not be.
 */
async function walkBack(history: History, heads: readonly StepId[]): Promise<Map<StepId, Node>> {
  const nodes = new Map<StepId, Node>()
  const frontier: Node[] = []
  const meet = (id: StepId) => {
    const known = nodes.get(id)
    if (known) return known
    const node: Node = { id, step: history.step(id), reach: 0n, parents: [], children: 0 }
    nodes.set(id, node)
    frontier.splice(frontier.findLastIndex((other) => !isNewer(other, node)) + 1, 0, node)
    return node
  }
  for (const id of heads) meet(id)

  let reachedStart = false
  while (frontier.length > (reachedStart ? 0 : 1)) {
    const node = frontier.pop() as Node
    for (const id of new Set([node.step.parent, node.step.base, ...node.step.merged])) {
      if (id === null) continue
      const parent = meet(id)
      parent.children++
      node.parents.push(parent)
    }
    reachedStart ||= node.parents.length === 0
    await pace()
  }
  return nodes
}

/** Sets every node's reach, and returns the junctions by bit. */
function numberJunctions(heads: readonly Node[]): Node[] {
  const newestFirst = heads.filter((head) => head.children === 0)
  const childrenSeen = new Map<Node, number>()
  for (const node of newestFirst) {
    for (const parent of node.parents) {
      const seen = (childrenSeen.get(parent) ?? 0) + 1
      if (seen === parent.children) newestFirst.push(parent)
      else childrenSeen.set(parent, seen)
    }
  }
  const isHead = new Set(heads)
  const junctions: Node[] = []
  for (const node of newestFirst.reverse()) {
    for (const parent of node.parents) node.reach = node.reach ? node.reach | parent.reach : parent.reach
    if (node.children < 2 && !isHead.has(node)) continue
    node.reach |= 1n << BigInt(junctions.length)
    junctions.push(node)
  }
  return junctions
}
