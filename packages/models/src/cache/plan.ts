import { findBack, type Point } from './outline.ts'

const MAX_MARKERS = 4
/** A marker finds an earlier entry only within this many positions, its own included. */
const LOOK_BACK = 20
const LARGE_BLOCK_TOKENS = 256

/** The point before the last `blocks` blocks. */
export function pointBefore(end: Point, blocks: number): Point | null {
  let left = blocks
  return findBack(end, () => left-- <= 0)
}

/**
 * Chooses where a request puts its markers. The tail and the newest reply make every step forkable from cache;
 * `shared`, a fork's last inherited block, is what its siblings read; `hit` is the entry that it hopes to read.
 */
export function planMarkers(end: Point, shared: Point | null, hit: Point | null): Point[] {
  const markable = (start: Point | null) => findBack(start, (point) => point.markable)
  const reply = findBack(end, (point) => point.at?.role === 'assistant')
  const system = findBack(end, (point) => point.at === null)
  const needed = [markable(end), markable(shared), markable(reply)]
  const reaches = (point: Point | null) =>
    point && hit && point.tokens >= hit.tokens && point.position - hit.position < LOOK_BACK
  const wanted = [
    ...needed,
    needed.some(reaches) ? null : hit,
    ...largestAfter(end, reply, hit),
    markable(system),
  ]
  return [...new Set(wanted.filter((point) => point !== null))].slice(0, MAX_MARKERS)
}

/** The large new blocks since the reply, largest first. Markers are free, so spare ones make a batch forkable too. */
function largestAfter(end: Point, reply: Point | null, hit: Point | null): Point[] {
  const size = (point: Point) => point.tokens - (point.previous?.tokens ?? 0)
  const large: Point[] = []
  for (let point = end; point.previous && point !== reply && point !== hit; point = point.previous) {
    if (point.markable && size(point) >= LARGE_BLOCK_TOKENS) large.push(point)
  }
  return large.sort((a, b) => size(b) - size(a))
}
