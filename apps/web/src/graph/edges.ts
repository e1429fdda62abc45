import {
  type Cell,
  type CellRange,
  GUTTER,
  NODE_HEIGHT,
  type Point,
  ROW_HEIGHT,
  SPINE,
  TIP_ROWS,
  topOf,
} from './geometry.ts'
import type { Lane, Layout } from './layout.ts'

/** A line between two lanes. */
export interface Edge {
  readonly key: string
  /** A `base` edge leads to a fresh agent, which got the files but not the conversation. */
  readonly kind: 'fork' | 'base' | 'merge'
  readonly from: Cell
  readonly to: Cell
  readonly bounds: CellRange
  readonly points: readonly Point[]
}

const middleOf = (cell: Cell) => topOf(cell) + NODE_HEIGHT / 2
const gapAbove = (cell: Cell) => topOf(cell) - (ROW_HEIGHT - NODE_HEIGHT) / 2
const sideOf = (cell: Cell, facing: Cell) => cell.left + (facing.column > cell.column ? cell.width : 0)
const gutterOf = (cell: Cell, facing: Cell) =>
  sideOf(cell, facing) + (Math.sign(facing.column - cell.column) * GUTTER) / 2

export const firstCellOf = (lane: Lane): Cell => lane.nodes[0] ?? lane.tip

/** Whether a line along `row` would pass behind a card, and so seem to join it. */
function isBlocked(layout: Layout, from: Cell, to: Cell, row: number): boolean {
  const [first, last] = [Math.min(from.column, to.column), Math.max(from.column, to.column)]
  return layout.lanes
    .slice(first + 1, last + 1)
    .some((lane) => lane.column < last && firstCellOf(lane).row <= row && row < lane.tip.row + TIP_ROWS)
}

function forkPoints(layout: Layout, from: Cell, to: Cell): Point[] {
  const start: Point = [sideOf(from, to), middleOf(from)]
  const x = to.left + SPINE
  if (!isBlocked(layout, from, to, from.row)) return [start, [x, start[1]], [x, topOf(to)]]
  const gutter = gutterOf(from, to)
  return [start, [gutter, start[1]], [gutter, gapAbove(to)], [x, gapAbove(to)], [x, topOf(to)]]
}

function mergePoints(layout: Layout, from: Cell, to: Cell): Point[] {
  const gutter = gutterOf(from, to)
  const start: Point[] = [
    [sideOf(from, to), middleOf(from)],
    [gutter, middleOf(from)],
  ]
  const end: Point = [sideOf(to, from), middleOf(to)]
  if (!isBlocked(layout, from, to, to.row)) return [...start, [gutter, end[1]], end]
  const near = gutterOf(to, from)
  return [...start, [gutter, gapAbove(to)], [near, gapAbove(to)], [near, end[1]], end]
}

function edge(layout: Layout, kind: Edge['kind'], from: Cell, to: Cell): Edge {
  return {
    key: `${kind} ${from.column} ${from.row} ${to.column} ${to.row}`,
    kind,
    from,
    to,
    points: (kind === 'merge' ? mergePoints : forkPoints)(layout, from, to),
    bounds: {
      left: Math.min(from.column, to.column),
      right: Math.max(from.column, to.column),
      top: from.row,
      bottom: to.row,
    },
  }
}

export function edgesOf(layout: Layout): Edge[] {
  const forks = layout.lanes.flatMap((lane) => {
    const kind = lane.nodes[0]?.step.parent === null ? 'base' : 'fork'
    return lane.origin ? [edge(layout, kind, lane.origin, firstCellOf(lane))] : []
  })
  return [...forks, ...layout.merges.map(({ from, to }) => edge(layout, 'merge', from, to))]
}
