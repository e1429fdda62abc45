import { type Cell, indexAtRow } from './geometry.ts'
import type { GraphNode, Lane, Layout } from './layout.ts'

export type Direction = 'Up' | 'Down' | 'Left' | 'Right'

/** A node, or with none the lane's tip. */
export interface LanePosition {
  readonly lane: Lane
  readonly node: GraphNode | undefined
}

/** The lane's first node at or below `row`. */
export const positionAt = (lane: Lane, row: number): LanePosition => ({
  lane,
  node: lane.nodes[indexAtRow(lane.nodes, row)],
})

/** Where an arrow key leads from a cell, if anywhere. */
export function neighbourOf(layout: Layout, cell: Cell, direction: Direction): LanePosition | undefined {
  const lane = layout.lanes[cell.column]
  if (!lane) return undefined
  const atTip = cell.row >= lane.tip.row
  if (direction === 'Down') return atTip ? undefined : positionAt(lane, cell.row + 1)
  if (direction === 'Up') {
    const node = lane.nodes[indexAtRow(lane.nodes, cell.row) - 1] ?? lane.origin
    return node && { lane: layout.lanes[node.column] as Lane, node }
  }
  const beside = layout.lanes[cell.column + (direction === 'Left' ? -1 : 1)]
  return beside && positionAt(beside, atTip ? Infinity : cell.row)
}
