import diffSequences from '@jest/diff-sequences'

/** One text's lines as numbers, equal lines having equal numbers, and a 1 for each line with no partner. */
export interface Track {
  readonly ids: Int32Array
  readonly changed: Uint8Array
}

type Gap = [aStart: number, aEnd: number, bStart: number, bEnd: number]

// Effort is counted and not timed, so the same texts always give the same diff.
const EFFORT_PER_LINE = 400
const OUT_OF_EFFORT = Symbol('out of effort')
const ABSENT = -1
const REPEATED = -2

/**
 * Pairs the lines of two texts. Lines that occur once in each are anchors, and Myers' algorithm sees only
 * the gaps that have none. Once the effort is spent, the remaining gaps count as rewritten.
 */
export function alignLines(a: Track, b: Track, distinct: number): void {
  const placeInA = new Int32Array(distinct).fill(ABSENT)
  const placeInB = new Int32Array(distinct).fill(ABSENT)
  const gaps: Gap[] = [[0, a.ids.length, 0, b.ids.length]]
  let effort = EFFORT_PER_LINE * (a.ids.length + b.ids.length)

  function pair(i: number, j: number) {
    a.changed[i] = 0
    b.changed[j] = 0
  }

  function splitAtAnchors([aStart, aEnd, bStart, bEnd]: Gap): boolean {
    const partners: number[] = []
    for (let i = aStart; i < aEnd; i++) {
      const id = a.ids[i] as number
      if (placeInA[id] === i && (placeInB[id] as number) >= 0) partners.push(placeInB[id] as number)
    }
    if (partners.length === 0) return false
    for (const j of longestIncreasing(partners)) {
      const i = placeInA[b.ids[j] as number] as number
      pair(i, j)
      if (i > aStart && j > bStart) gaps.push([aStart, i, bStart, j])
      aStart = i + 1
      bStart = j + 1
    }
    gaps.push([aStart, aEnd, bStart, bEnd])
    return true
  }

  function searchGap([aStart, aEnd, bStart, bEnd]: Gap) {
    const left = linesAlsoIn(placeInB, a.ids, aStart, aEnd)
    const right = linesAlsoIn(placeInA, b.ids, bStart, bEnd)
    const same = (i: number, j: number) => {
      if (--effort < 0) throw OUT_OF_EFFORT
      return a.ids[left[i] as number] === b.ids[right[j] as number]
    }
    try {
      diffSequences(left.length, right.length, same, (length, i, j) => {
        for (let k = 0; k < length; k++) pair(left[i + k] as number, right[j + k] as number)
      })
    } catch (thrown) {
      if (thrown !== OUT_OF_EFFORT) throw thrown
    }
  }

  for (let next = gaps.pop(); next; next = gaps.pop()) {
    let [aStart, aEnd, bStart, bEnd] = next
    while (aStart < aEnd && bStart < bEnd && a.ids[aStart] === b.ids[bStart]) pair(aStart++, bStart++)
    while (aStart < aEnd && bStart < bEnd && a.ids[aEnd - 1] === b.ids[bEnd - 1]) pair(--aEnd, --bEnd)
    if (aStart === aEnd || bStart === bEnd || effort < 0) continue
    effort -= aEnd - aStart + bEnd - bStart
    notePlaces(placeInA, a.ids, aStart, aEnd)
    notePlaces(placeInB, b.ids, bStart, bEnd)
    const gap: Gap = [aStart, aEnd, bStart, bEnd]
    if (!splitAtAnchors(gap)) searchGap(gap)
    for (let i = aStart; i < aEnd; i++) placeInA[a.ids[i] as number] = ABSENT
    for (let j = bStart; j < bEnd; j++) placeInB[b.ids[j] as number] = ABSENT
  }
}

function notePlaces(places: Int32Array, ids: Int32Array, start: number, end: number) {
  for (let at = start; at < end; at++) {
    const id = ids[at] as number
    places[id] = places[id] === ABSENT ? at : REPEATED
  }
}

function linesAlsoIn(otherPlaces: Int32Array, ids: Int32Array, start: number, end: number): number[] {
  const lines: number[] = []
  for (let at = start; at < end; at++) if (otherPlaces[ids[at] as number] !== ABSENT) lines.push(at)
  return lines
}

/** A longest increasing subsequence, by patience sorting. */
function longestIncreasing(values: readonly number[]): Int32Array {
  const tops = new Int32Array(values.length)
  const previous = new Int32Array(values.length)
  const topOf = (pile: number) => values[tops[pile] as number] as number
  let piles = 0
  values.forEach((value, index) => {
    let low = piles > 0 && topOf(piles - 1) < value ? piles : 0
    for (let high = piles; low < high; ) {
      const middle = (low + high) >> 1
      if (topOf(middle) < value) low = middle + 1
      else high = middle
    }
    previous[index] = low > 0 ? (tops[low - 1] as number) : -1
    tops[low] = index
    if (low === piles) piles++
  })
  const rise = new Int32Array(piles)
  for (let index = tops[piles - 1] as number; piles > 0; index = previous[index] as number) {
    rise[--piles] = values[index] as number
  }
  return rise
}
