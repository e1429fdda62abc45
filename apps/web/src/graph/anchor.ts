import type { RunId, StepId } from '@anabranch/core'
import { type Cell, cellsInFrame, type Frame, indexAtRow, topOf } from './geometry.ts'
import type { GraphNode, Layout } from './layout.ts'

/** The camera's place, as where one step is on the screen. Coordinates mean nothing once folds or widths change. */
export interface Anchor {
  readonly step: StepId
  readonly x: number
  readonly y: number
  readonly zoom: number
}

/** The steps to hold on to, best first: those of `preferred` that are in view, then each lane's nearest to the top. */
export function anchorsIn(
  layout: Layout,
  frame: Frame,
  preferred: readonly (StepId | null | undefined)[],
): Anchor[] {
  const [x, y, zoom] = frame.transform
  const { left, right, top, bottom } = cellsInFrame(layout.lanes, frame)
  const isInView = ({ column, row }: Cell) => column >= left && column <= right && row >= top && row <= bottom
  const anchorAt = (node: GraphNode, step = node.step.id) => ({
    step,
    x: node.left * zoom + x,
    y: topOf(node) * zoom + y,
    zoom,
  })
  const distance = ({ row }: Cell) => (row < top ? bottom - row : row - top)
  const nearest = layout.lanes
    .slice(Math.min(left, layout.lanes.length - 1), right + 1)
    .flatMap(({ nodes }) => nodes[indexAtRow(nodes, top)] ?? nodes.at(-1) ?? [])
    .sort((a, b) => distance(a) - distance(b))
  return [
    ...preferred.flatMap((step) => {
      const node = step && layout.nodeOf.get(step)
      return step && node && isInView(node) ? anchorAt(node, step) : []
    }),
    ...nearest.map((node) => anchorAt(node)),
  ]
}

const keyOf = (run: RunId) => `anabranch.anchor.${run}`

/** The camera belongs to the tab, and survives its reload. */
export const saveAnchor = (run: RunId, anchor: Anchor) =>
  sessionStorage.setItem(keyOf(run), JSON.stringify(anchor))

export const savedAnchor = (run: RunId): Anchor | null =>
  JSON.parse(sessionStorage.getItem(keyOf(run)) ?? 'null')
