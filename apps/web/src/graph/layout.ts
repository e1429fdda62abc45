import type { Branch, BranchId, Step, StepId } from '@anabranch/core'
import { nearestStep } from '../data/run-graph.ts'
import { isEdit, labelOf } from '../ui/step-work.ts'
import { type Folding, type Group, groupSteps, isLandmark } from './folding.ts'
import { type ForkPoint, forkPointsOf } from './fork-points.ts'
import { type Cell, CHARACTER_WIDTH, type Column, TIP_ROWS } from './geometry.ts'
import { type Chain, chainsOf, type Lineage } from './lanes.ts'
import { columnsOf, type WidthOptions } from './widths.ts'

export interface GraphNode extends Group, Cell {
  /** The first of its steps. */
  readonly step: Step
  /** How many rows it takes. */
  readonly span: number
}

export interface Lane extends Column {
  readonly branch: Branch
  /** Its own steps, drawn or not. */
  readonly steps: readonly Step[]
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
  readonly forkPoints: ReadonlyMap<StepId, ForkPoint>
  readonly width: number
  /** The height of the whole graph, tip cards included. */
  readonly rows: number
}

interface LayoutOptions {
  readonly order: readonly BranchId[]
  readonly folding: Folding
  readonly showCalls: boolean
  readonly sharing: WidthOptions
  /** Leaves out the other steps, but for prompts and merges. Nothing is folded then. */
  readonly filter?: (step: Step) => boolean
}

type Unplaced = Omit<GraphNode, 'row'> & { row: number }

/** Time runs down: each node sits one row below its lowest parent, in its branch's lane. */
export function layOut(
  graph: Lineage,
  { order, folding, showCalls, sharing, filter }: LayoutOptions,
): Layout {
  const chains = chainsOf(graph, order)
  const places = columnsOf(
    chains.map((chain) => chain.branch),
    sharing,
  )
  // A reply that only calls a tool says nothing that the tool's own node does not, unless an agent forked there.
  const forkCalls = new Set(
    chains
      .filter(({ branch, steps }) => branch.origin === 'agent' && steps[0]?.kind === 'tool')
      .map((chain) => chain.origin),
  )
  const isDrawn = (step: Step) =>
    filter
      ? step.kind === 'prompt' || step.kind === 'merge' || filter(step)
      : showCalls || !step.detail.silent || isLandmark(step) || forkCalls.has(step.id)
  const edgeSources = edgeSourcesOf(graph, chains, isDrawn)
  const nodeOf = new Map<StepId, Unplaced>()

  const forkPoints = new Map<StepId, ForkPoint>()

  const columns = chains.map((chain, index) => {
    const { column, left, width } = places[index] as Column
    const points = forkPointsOf(chain.steps, Boolean(nearestStep(graph, chain.origin, isEdit)))
    for (const [id, point] of points) forkPoints.set(id, point)
    const drawn = chain.steps.filter(isDrawn)
    const groups = filter
      ? drawn.map((step): Group => ({ steps: [step] }))
      : groupSteps(drawn, edgeSources, points, folding)
    return groups.map(({ steps, stretch }) => {
      const step = steps[0] as Step
      const node = { steps, stretch, step, column, left, width, row: 0, span: spanOf(step, width) }
      for (const { id } of steps) nodeOf.set(id, node)
      return node
    })
  })
  const merges = placeRows(graph, nodeOf, isDrawn)

  const lanes = chains.map((chain, column): Lane => {
    const nodes = columns[column] ?? []
    const origin = chain.origin ? nodeOf.get(chain.origin) : undefined
    const place = places[column] as Column
    const tip = { ...place, row: rowBelow(nodes.at(-1) ?? origin) }
    return { ...place, branch: chain.branch, steps: chain.steps, nodes, origin, tip }
  })
  const last = lanes.at(-1)
  return {
    lanes,
    laneOf: new Map(lanes.map((lane) => [lane.branch.id, lane])),
    nodeOf,
    merges,
    forkPoints,
    width: last ? last.left + last.width : 0,
    rows: lanes.reduce((rows, lane) => Math.max(rows, lane.tip.row + TIP_ROWS), 0),
  }
}

const rowBelow = (node: Unplaced | undefined) => (node ? node.row + node.span : 0)

/** A prompt that does not fit on one line gets a second row. Its letters are bold, and so wider. */
const spanOf = (step: Step, width: number) =>
  step.kind === 'prompt' && labelOf(step).length * CHARACTER_WIDTH > width - 44 ? 2 : 1

/** The drawn steps that forks and merges leave from. */
function edgeSourcesOf(
  graph: Lineage,
  chains: readonly Chain[],
  isDrawn: (step: Step) => boolean,
): Set<StepId> {
  const edgeSources = new Set<StepId>()
  function add(id: StepId | null) {
    const step = nearestStep(graph, id, isDrawn)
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
    node.row = rowBelow(above)
    for (const source of step.merged) {
      const from = nodeOf.get(source)
      if (!from) continue
      node.row = Math.max(node.row, rowBelow(from))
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
