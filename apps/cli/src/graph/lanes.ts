export interface LaneNode {
  readonly id: string
  /** The first one goes on in the node's own lane. */
  readonly parents: readonly string[]
}

/** Each string has two characters for a lane. */
export interface LaneRows {
  /** On either side of the node's own mark. */
  readonly left: string
  readonly right: string
  /** The turns towards its parents, unless the line just goes on or ends. */
  readonly link: string | undefined
  /** For any further line of text. */
  readonly below: string
}

type Lanes = readonly (string | undefined)[]

/** By the sides that a line touches: up 8, down 4, left 2, right 1. */
const BOX = ' ╶╴─╷╭╮┬╵╰╯┴│├┤┼'

const straight = (lanes: Lanes) => lanes.map((lane) => (lane ? '│ ' : '  ')).join('')

function linkRow(before: Lanes, after: Lanes, joined: readonly number[]): string {
  const [first, last] = [Math.min(...joined), Math.max(...joined)]
  return Array.from({ length: Math.max(before.length, after.length) }, (_, at) => {
    const gap = at >= first && at < last ? '─' : ' '
    if (!joined.includes(at)) return (after[at] ? '│' : gap) + gap
    const sides = [before[at], after[at], at > first, at < last]
    return BOX[sides.reduce<number>((bits, side) => bits * 2 + (side ? 1 : 0), 0)] + gap
  }).join('')
}

/** Draws a graph from the top down, as `jj log` does. Every node must come before its parents. */
export function drawLanes(nodes: readonly LaneNode[]): LaneRows[] {
  // Each lane holds the node that its line leads to.
  const lanes: (string | undefined)[] = []
  const laneFor = (id: string, taken?: number) => {
    const free = lanes.findIndex((lane, at) => !lane && at !== taken)
    return lanes.includes(id) ? lanes.indexOf(id) : free < 0 ? lanes.length : free
  }

  return nodes.map(({ id, parents: [first, ...others] }) => {
    const own = laneFor(id)
    lanes[own] = id
    const before = [...lanes]
    const joined = [own]
    const waiting = first ? lanes.indexOf(first) : -1
    lanes[own] = first
    if (waiting >= 0) {
      // Two lines to one parent become the left one.
      lanes[Math.max(own, waiting)] = undefined
      joined.push(waiting)
    }
    for (const parent of others) {
      const vacated = joined.find((at) => !lanes[at])
      const lane = laneFor(parent, vacated)
      lanes[lane] = parent
      joined.push(lane)
    }
    const link = joined.length > 1 ? linkRow(before, lanes, joined) : undefined
    while (lanes.length > 0 && !lanes.at(-1)) lanes.pop()
    const below = straight(before.map((lane, at) => (at === own ? first : lane)))
    return { left: straight(before.slice(0, own)), right: straight(before.slice(own + 1)), link, below }
  })
}
