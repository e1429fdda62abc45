export const NODE_WIDTH = 224
export const NODE_HEIGHT = 32
export const LANE_WIDTH = 254
export const ROW_HEIGHT = 42
export const GUTTER = LANE_WIDTH - NODE_WIDTH
/** A lane's line runs through its nodes' icons. */
export const SPINE = 16
/** The rows that a tip card may grow over. */
export const TIP_ROWS = 7

export const MIN_ZOOM = 0.0005
export const MAX_ZOOM = 1.5
/** Below this, lanes are lines on a canvas: hundreds of cards would make every frame slow. */
export const FAR_ZOOM = 0.7
/** Tip cards are few, so they stay until they are too small to read. */
export const TIP_ZOOM = 0.5

/** A lane that is narrower than this on screen has no room for a header. */
export const HEADER_WIDTH = 64

export interface Cell {
  readonly column: number
  readonly row: number
}

export type Point = readonly [x: number, y: number]

export const leftOf = (cell: Pick<Cell, 'column'>) => cell.column * LANE_WIDTH
export const topOf = (cell: Pick<Cell, 'row'>) => cell.row * ROW_HEIGHT

/** The lane under a point. Each reaches half way into the gutters beside it. */
export const columnAt = (x: number) => Math.floor((x + GUTTER / 2) / LANE_WIDTH)

/** A rectangle of cells, both ends included. */
export interface CellRange {
  readonly left: number
  readonly right: number
  readonly top: number
  readonly bottom: number
}

export interface Frame {
  readonly transform: readonly [x: number, y: number, zoom: number]
  readonly width: number
  readonly height: number
}

export function cellsInFrame({ transform: [x, y, zoom], width, height }: Frame): CellRange {
  return {
    left: Math.max(0, columnAt(-x / zoom)),
    right: columnAt((width - x) / zoom),
    top: Math.max(0, Math.floor(-y / zoom / ROW_HEIGHT)),
    bottom: Math.floor((height - y) / zoom / ROW_HEIGHT),
  }
}

/** A range that holds `range`, and that moves by whole blocks only, so that most frames of a pan change nothing. */
export function inBlocks(range: CellRange, columns: number, rows: number): CellRange {
  const down = (value: number, block: number) => Math.floor(value / block) * block
  return {
    left: down(range.left, columns),
    right: down(range.right, columns) + columns - 1,
    top: down(range.top, rows),
    bottom: down(range.bottom, rows) + rows - 1,
  }
}

export const overlaps = (a: CellRange, b: CellRange) =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom

/** The index of the first cell at or below `row`, in cells sorted by row. */
export function indexAtRow(cells: readonly Cell[], row: number): number {
  let low = 0
  let high = cells.length
  while (low < high) {
    const middle = (low + high) >> 1
    if ((cells[middle] as Cell).row < row) low = middle + 1
    else high = middle
  }
  return low
}

const CORNER = 8

/** An SVG path through the corners of a line that runs only across and down. */
export function roundedPath(points: readonly Point[]): string {
  const parts = points.map(([x, y], index) => {
    const before = points[index - 1]
    const after = points[index + 1]
    if (!before) return `M${x} ${y}`
    if (!after) return `L${x} ${y}`
    const length = ([toX, toY]: Point) => Math.abs(toX - x) + Math.abs(toY - y)
    const radius = Math.min(CORNER, length(before) / 2, length(after) / 2)
    const toward = ([toX, toY]: Point) =>
      `${x + Math.sign(toX - x) * radius} ${y + Math.sign(toY - y) * radius}`
    return `L${toward(before)}Q${x} ${y} ${toward(after)}`
  })
  return parts.join('')
}
