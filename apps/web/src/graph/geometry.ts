export const NARROWEST_LANE = 220
export const WIDEST_LANE = 720
export const GUTTER = 20
/** Left and right of the lanes. */
export const MARGIN = 20
export const OUTLINE_WIDTH = 44
export const HEADER_HEIGHT = 54
export const NODE_HEIGHT = 32
export const ROW_HEIGHT = 40
/** Of the text in a node, on average. */
export const CHARACTER_WIDTH = 6.6
/** A lane's line runs through its nodes' icons. */
export const SPINE = 16
/** The rows that a tip card may grow over. */
export const TIP_ROWS = 8

export const MIN_ZOOM = 0.0005
export const MAX_ZOOM = 1.5
/** Below this, lanes are lines on a canvas: hundreds of cards would make every frame slow. */
export const FAR_ZOOM = 0.7
/** Tip cards are few, so they stay until they are too small to read. */
export const TIP_ZOOM = 0.5

/** A lane that is narrower than this on screen has no room for a header. */
export const HEADER_WIDTH = 64

/** Where a lane lies. */
export interface Column {
  readonly column: number
  readonly left: number
  readonly width: number
}

export interface Cell extends Column {
  readonly row: number
}

export type Point = readonly [x: number, y: number]

export const heightOf = (rows: number) => NODE_HEIGHT + (rows - 1) * ROW_HEIGHT
export const topOf = (cell: Pick<Cell, 'row'>) => cell.row * ROW_HEIGHT

/** The lane under a point. Each reaches half way into the gutters beside it. */
export const columnAt = (lanes: readonly Column[], x: number) =>
  firstIndex(lanes, ({ left, width }) => x < left + width + GUTTER / 2)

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

export function cellsInFrame(
  lanes: readonly Column[],
  { transform: [x, y, zoom], width, height }: Frame,
): CellRange {
  return {
    left: columnAt(lanes, -x / zoom),
    right: columnAt(lanes, (width - x) / zoom),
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
export const indexAtRow = (cells: readonly Pick<Cell, 'row'>[], row: number) =>
  firstIndex(cells, (cell) => cell.row >= row)

/** Binary search: once an item passes `test`, all later ones do. */
function firstIndex<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (test(items[middle] as Item)) high = middle
    else low = middle + 1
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
