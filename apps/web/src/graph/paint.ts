import { headline } from '@anabranch/core'
import { STATES, stateOf, type Tone } from '../ui/status.tsx'
import { labelOf, outcomeOf } from '../ui/step-work.ts'
import { type Edge, firstCellOf } from './edges.ts'
import { describeFold } from './fold-summary.ts'
import { isLandmark } from './folding.ts'
import {
  type Cell,
  type CellRange,
  cellsInFrame,
  type Frame,
  HEADER_WIDTH,
  indexAtRow,
  NARROWEST_LANE,
  NODE_HEIGHT,
  overlaps,
  ROW_HEIGHT,
  SPINE,
  TIP_ZOOM,
  topOf,
} from './geometry.ts'
import type { GraphNode, Lane } from './layout.ts'
import type { Scene } from './scene.ts'

export const COLOURS = ['accent', 'done', 'attention', 'failed', 'muted', 'edge', 'ink', 'canvas'] as const

export type Palette = Record<(typeof COLOURS)[number], string>

/** What tells the states apart without their colour. */
const SIGNS: Record<Tone, string> = { accent: '›', done: '✓', attention: '!', failed: '×', muted: '·' }

/** Closer than this, in pixels, ticks would run together. */
const TICK_PITCH = 4
const LABEL_PITCH = 12
const LABEL_WIDTH = 70
/** From here on, every step has its name, and not only the landmarks. */
const ALL_LABELS_PITCH = ROW_HEIGHT * TIP_ZOOM
const NAME_PITCH = 14
const LABEL_FONT = '11px "Inter Variable", sans-serif'

interface Painter {
  context: CanvasRenderingContext2D
  palette: Palette
  range: CellRange
  lanes: readonly Lane[]
  /** With ticks and words, which the minimap leaves out. */
  detailed: boolean
  zoom: number
  /** The grid at its narrowest, in pixels. */
  laneWidth: number
  rowHeight: number
  x(flowX: number): number
  y(flowY: number): number
}

const pointOf = ({ x, y }: Painter, cell: Cell) =>
  [x(cell.left + SPINE), y(topOf(cell) + NODE_HEIGHT / 2)] as const

/**
 * Draws lanes as lines with ticks and status dots. `scaleY` scales the height apart from the
 * width, for the minimap. The cost follows what is in view, not the size of the run.
 */
export function paintScene(
  context: CanvasRenderingContext2D,
  scene: Scene,
  frame: Frame,
  palette: Palette,
  scaleY?: number,
) {
  const [dx, dy, zoom] = frame.transform
  const down = zoom * (scaleY ?? 1)
  const range = {
    ...cellsInFrame(scene.layout.lanes, frame),
    ...(scaleY !== undefined && { top: 0, bottom: scene.layout.rows }),
  }
  const painter: Painter = {
    context,
    palette,
    range,
    lanes: scene.layout.lanes.slice(range.left, range.right + 1),
    detailed: scaleY === undefined,
    zoom,
    laneWidth: NARROWEST_LANE * zoom,
    rowHeight: ROW_HEIGHT * down,
    x: (flowX) => Math.round(flowX * zoom + dx),
    y: (flowY) => Math.round(flowY * down + dy),
  }
  paintLines(painter, scene)
  if (painter.detailed && painter.rowHeight >= TICK_PITCH)
    for (const lane of painter.lanes) paintTicks(painter, lane)
  for (const lane of painter.lanes) paintDot(painter, lane)
  if (painter.detailed && painter.laneWidth >= NAME_PITCH && painter.laneWidth < HEADER_WIDTH)
    paintNames(painter)
  if (scene.selected) {
    context.strokeStyle = palette.accent
    context.lineWidth = 1.5
    context.beginPath()
    context.arc(...pointOf(painter, scene.selected), dotRadius(painter) + 2.5, 0, 2 * Math.PI)
    context.stroke()
  }
}

// Every line is a filled rectangle on whole pixels, which is far quicker than a stroked path.
function paintLines(painter: Painter, { edges, ancestry }: Scene) {
  const { context, palette, range } = painter
  const thickness = painter.detailed && painter.laneWidth > 20 ? 2 : 1
  function line(from: Cell, to: Cell) {
    const [[x1, y1], [x2, y2]] = [pointOf(painter, from), pointOf(painter, to)]
    context.fillRect(Math.min(x1, x2) - 1, y1 - 1, Math.abs(x2 - x1) + thickness, y2 - y1 + thickness)
  }
  function edgeLines({ kind, from, to }: Edge) {
    const corner = kind === 'merge' ? { ...from, row: to.row } : { ...to, row: from.row }
    line(from, corner)
    line(corner, to)
  }
  const reach = (column: number) => ancestry.get(column) ?? -1
  const shown = edges.filter((edge) => overlaps(edge.bounds, range))

  context.fillStyle = palette.edge
  for (const edge of shown) edgeLines(edge)
  for (const lane of painter.lanes) line(firstCellOf(lane), lane.tip)
  context.fillStyle = palette.accent
  for (const edge of shown) if (edge.to.row <= reach(edge.to.column)) edgeLines(edge)
  for (const lane of painter.lanes) {
    if (reach(lane.column) >= 0) line(firstCellOf(lane), { ...lane.tip, row: reach(lane.column) })
  }
}

function paintTicks(painter: Painter, lane: Lane) {
  const { context, palette, range } = painter
  const nodes = lane.nodes.slice(indexAtRow(lane.nodes, range.top), indexAtRow(lane.nodes, range.bottom + 1))
  const hasRoom = painter.rowHeight >= LABEL_PITCH && painter.laneWidth >= LABEL_WIDTH
  context.font = LABEL_FONT
  context.textAlign = 'left'
  context.textBaseline = 'top'
  for (const node of nodes) {
    const [x, y] = pointOf(painter, node)
    const landmark = isLandmark(node.step)
    const reach = landmark ? 5 : 3
    context.fillStyle =
      outcomeOf(node.step) === 'failed' ? palette.failed : landmark ? palette.ink : palette.edge
    context.fillRect(
      x - reach,
      y - 1,
      2 * reach,
      node.steps.length > 1 ? 4 : painter.rowHeight < LABEL_PITCH ? 1 : 2,
    )
    if (hasRoom && (landmark || painter.rowHeight >= ALL_LABELS_PITCH)) paintLabel(painter, node, x + 10, y)
  }
}

function paintLabel({ context, palette, zoom }: Painter, node: GraphNode, x: number, y: number) {
  const title = node.steps.length > 1 ? describeFold(node.steps).title : labelOf(node.step)
  const fits = Math.floor((node.width * zoom - 16) / 6.2)
  context.fillStyle = isLandmark(node.step) ? palette.ink : palette.muted
  context.fillText(title.length > fits ? `${title.slice(0, fits - 1)}…` : title, x, y + 2)
}

/** Lanes too narrow for a header are named below their dots, reading downward. */
function paintNames(painter: Painter) {
  const { context, palette, range } = painter
  context.save()
  context.rotate(Math.PI / 2)
  context.font = LABEL_FONT
  context.textAlign = 'left'
  context.textBaseline = 'middle'
  context.fillStyle = palette.muted
  for (const { tip, branch } of painter.lanes) {
    const [x, y] = pointOf(painter, tip)
    if (tip.row <= range.bottom) context.fillText(headline(branch.label, 28), y + 14, -x)
  }
  context.restore()
}

const dotRadius = ({ laneWidth, detailed }: Painter) =>
  Math.max(1.5, Math.min(detailed ? 6.5 : 3.5, laneWidth / 3.5))

function paintDot(painter: Painter, lane: Lane) {
  const { context, palette, range } = painter
  if (lane.tip.row < range.top - 1 || lane.tip.row > range.bottom + 1) return
  const { tone } = STATES[stateOf(lane.branch)]
  const [x, y] = pointOf(painter, lane.tip)
  const radius = dotRadius(painter)
  context.fillStyle = palette[tone]
  if (radius < 3) return context.fillRect(x - 2, y - 2, 3, 3)
  context.beginPath()
  context.arc(x, y, radius, 0, 2 * Math.PI)
  context.fill()
  if (radius < 6) return
  context.font = 'bold 10px "Inter Variable", sans-serif'
  context.textAlign = 'center'
  context.textBaseline = 'middle'
  context.fillStyle = palette.canvas
  context.fillText(SIGNS[tone], x, y + 0.5)
}
