import type { Branch, BranchId, Step, StepId } from '@anabranch/core'

import { type Folding, type Group, groupSteps, isLandmark } from './folding.ts'
import { type Cell, TIP_ROWS } from './geometry.ts'
import { type Chain, chainsOf, type Lineage } from './lanes.ts'

export interface GraphNode extends Group, Cell {
  /** The first of its steps. */
  readonly step: Step
}

export interface Lane {
  readonly branch: Branch
  readonly column: number
  /** Top to bottom. */
  readonly nodes: readonly GraphNode[]
  /** The node in another lane that this one goes on from. */
  readonly origin: GraphNode | undefined
  readonly tip: Cell
}

export interface Layout {
  readonly lanes: readonly Lane[]
  readonly laneOf: ReadonlyMap<BranchId, Lane>
  /** A step that is not drawn maps to the node of its nearest drawn ancestor. */
  readonly nodeOf: ReadonlyMap<StepId, GraphNode>
  readonly merges: readonly { readonly from: GraphNode; readonly to: GraphNode }[]
  /** The height of the whole graph, tip cards included. */
  readonly rows: number
}

interface LayoutOptions {
  readonly order: readonly BranchId[]
  readonly folding: Folding
  readonly showCalls: boolean
}

type Unplaced = Omit<GraphNode, 'row'> & { row: number }

/** Time runs down: each node sits one row below its lowest parent, in its branch's lane. */
export function layOut(graph: Lineage, { order, folding, showCalls }: LayoutOptions): Layout {
  const chains = chainsOf(graph, order)
  // A reply that only calls a tool says nothing that the tool's own node does not, unless an agent forked there.
  const forkCalls = new Set(
    chains
      .filter(({ branch, steps }) => branch.origin === 'agent' && steps[0]?.kind === 'tool')
      .map((chain) => chain.origin),
  )
  const isDrawn = (step: Step) =>
    showCalls || !step.detail.silent || isLandmark(step) || forkCalls.has(step.id)
  const edgeSources = edgeSourcesOf(graph, chains, isDrawn)
  const nodeOf = new Map<StepId, Unplaced>()

  const columns = chains.map((chain, column) =>
    groupSteps(chain.steps.filter(isDrawn), edgeSources, folding).map(({ steps, stretch }) => {
      const node = { steps, stretch, step: steps[0] as Step, column, row: 0 }
      for (const step of steps) nodeOf.set(step.id, node)
      return node
    }),
  )
  const merges = placeRows(graph, nodeOf, isDrawn)

  const lanes = chains.map((chain, column): Lane => {
    const nodes = columns[column] ?? []
    const origin = chain.origin ? nodeOf.get(chain.origin) : undefined
    const tip = { column, row: ((nodes.at(-1) ?? origin)?.row ?? -1) + 1 }
    return { branch: chain.branch, column, nodes, origin, tip }
  })
  return {
    lanes,
    laneOf: new Map(lanes.map((lane) => [lane.branch.id, lane])),
    nodeOf,
    merges,
    rows: lanes.reduce((rows, lane) => Math.max(rows, lane.tip.row + TIP_ROWS), 0),
  }
}

/** The drawn steps that forks and merges leave from. */
function edgeSourcesOf(
  graph: Lineage,
  chains: readonly Chain[],
  isDrawn: (step: Step) => boolean,
): Set<StepId> {
  const edgeSources = new Set<StepId>()
  function add(id: StepId | null) {
    let step = id && graph.steps.get(id)
    while (step && !isDrawn(step)) step = step.parent && graph.steps.get(step.parent)
    if (step) edgeSources.add(step.id)
  }
  for (const chain of chains) {
    add(chain.origin)
    for (const step of chain.steps) for (const source of step.merged) add(source)
  }
  return edgeSources
}

/** One pass, since steps were recorded after all of their parents. Returns the merge edges that it met. */
function placeRows(graph: Lineage, nodeOf: Map<StepId, Unplaced>, isDrawn: (step: Step) => boolean) {
  const merges: { from: GraphNode; to: GraphNode }[] = []
  for (const step of graph.steps.values()) {
    const parent = step.parent ?? step.base
    const above = parent ? nodeOf.get(parent) : undefined
    const node = nodeOf.get(step.id)
    if (above && !isDrawn(step)) nodeOf.set(step.id, above)
    if (node?.step !== step) continue
    node.row = above ? above.row + 1 : 0
    for (const source of step.merged) {
      const from = nodeOf.get(source)
      if (!from) continue
      node.row = Math.max(node.row, from.row + 1)
      if (from.column !== node.column) merges.push({ from, to: node })
    }
  }
  return merges
}

/** For each lane that a cell descends from, through forks and merges: the last row that it inherits. */
export function ancestryOf(layout: Layout, start: Cell | undefined): ReadonlyMap<number, number> {
  const reach = new Map<number, number>()
  const pending = start ? [start] : []
  for (let cell = pending.pop(); cell; cell = pending.pop()) {
    if (cell.row <= (reach.get(cell.column) ?? -1)) continue
    reach.set(cell.column, cell.row)
    const origin = layout.lanes[cell.column]?.origin
    if (origin) pending.push(origin)
    for (const { from, to } of layout.merges) {
      if (to.column === cell.column && to.row <= cell.row) pending.push(from)
    }
  }
  return reach
}

/** For each branch whose head another lane has merged: that lane's branch. */
export function mergedInto(layout: Layout): ReadonlyMap<BranchId, Branch> {
  const targets = new Map<BranchId, Branch>()
  for (const { from, to } of layout.merges) {
    const source = layout.lanes[from.column]?.branch
    const target = layout.lanes[to.column]?.branch
    if (source && target && to.step.merged.includes(source.head)) targets.set(source.id, target)
  }
  return targets
}
