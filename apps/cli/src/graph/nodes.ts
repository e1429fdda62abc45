import { type Branch, compareBranchNumbers, type Graph, type Step } from '@anabranch/core'
import type { LaneNode } from './lanes.ts'

export interface GraphNode extends LaneNode {
  readonly step: Step
  /** The branch that ends here. */
  readonly tip?: Branch
}

export interface GraphView {
  /** Every step, and not only those where something forks, merges or ends. */
  steps?: boolean
  archived?: boolean
}

const before = ({ parent, base }: Step) => parent ?? base

/** Newest first: each node comes before its parents, and a branch before its forks. */
export function graphNodes({ branches, steps: all }: Graph, view: GraphView): GraphNode[] {
  const tips = branches.filter(({ archived }) => view.archived || !archived)
  const reached = new Set<string | null>(tips.map(({ head }) => head))
  for (const step of all.toReversed()) if (reached.has(step.id)) reached.add(before(step))
  const steps = new Map(all.filter(({ id }) => reached.has(id)).map((step) => [step.id, step]))

  const kept = new Set<string | null>(tips.map(({ head }) => head))
  for (const step of steps.values()) {
    const previous = before(step)
    const parent = previous ? steps.get(previous) : undefined
    if (parent?.branch !== step.branch) kept.add(previous)
    if (
      !parent ||
      step.merged.length > 0 ||
      step.bookmarked ||
      step.alias ||
      (view.steps && !step.detail.silent)
    )
      kept.add(step.id)
    for (const source of step.merged) kept.add(source)
  }

  const owners = new Map(tips.map((tip) => [tip.id, tip]))
  const nodes: GraphNode[] = []
  const nearest = new Map<string | null, string | undefined>()
  for (const step of steps.values()) {
    const parents = new Set([before(step), ...step.merged].flatMap((id) => nearest.get(id) ?? []))
    nearest.set(step.id, kept.has(step.id) ? step.id : [...parents][0])
    const owner = owners.get(step.branch)
    if (kept.has(step.id))
      nodes.push({
        id: step.id,
        parents: [...parents],
        step,
        tip: owner?.head === step.id ? owner : undefined,
      })
  }
  // A fork that has no step of its own yet.
  for (const tip of tips) {
    const step = steps.get(tip.head)
    if (step && step.branch !== tip.id) nodes.push({ id: tip.id, parents: [step.id], step, tip })
  }

  const numbers = new Map(branches.map(({ id, number }) => [id, number]))
  const numberOf = ({ tip, step }: GraphNode) => tip?.number ?? numbers.get(step.branch) ?? '0'
  return childrenFirst(nodes.sort((a, b) => compareBranchNumbers(numberOf(a), numberOf(b))))
}

/** Depth first, with a stack of its own, since a history can be deeper than the call stack. */
function childrenFirst(nodes: readonly GraphNode[]): GraphNode[] {
  const children = new Map(nodes.map(({ id }): [string, GraphNode[]] => [id, []]))
  for (const node of nodes.toReversed()) for (const parent of node.parents) children.get(parent)?.push(node)
  const ordered = new Set<GraphNode>()
  const stack = nodes.filter(({ parents }) => parents.length === 0).reverse()
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const child = children.get(top.id)?.pop()
    if (child) stack.push(child)
    else {
      ordered.add(top)
      stack.pop()
    }
  }
  return [...ordered]
}
