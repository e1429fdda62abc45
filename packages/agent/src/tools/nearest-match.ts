import { numbered } from './excerpts.ts'

const MAX_COMPARED_LINES = 30
const MAX_SHOWN_LINES = 60
const MAX_LINE = 300
const MAX_FILE_LINES = 20_000
const MIN_LIKENESS = 0.4

function pairsOf(line: string): Set<string> {
  const text = ` ${line.slice(0, MAX_LINE).replace(/\s+/g, '')}`
  return new Set(Array.from({ length: text.length - 1 }, (_, at) => text.slice(at, at + 2)))
}

/** The lines of a file that are most like `wanted`, with their numbers, by Dice's coefficient of letter pairs. */
export function nearestMatch(text: string, wanted: string): string | undefined {
  const lines = text.split(/\r?\n/, MAX_FILE_LINES)
  const sought = wanted.trim().split(/\r?\n/)
  const soughtPairs = sought.slice(0, MAX_COMPARED_LINES).map(pairsOf)
  const pairs = lines.map(pairsOf)
  let best = { start: -1, likeness: MIN_LIKENESS }
  for (let start = 0; start < lines.length; start++) {
    let shared = 0
    let total = 0
    for (const [index, own] of soughtPairs.entries()) {
      const other = pairs[start + index]
      total += own.size + (other?.size ?? 0)
      for (const pair of own) if (other?.has(pair)) shared++
    }
    if ((2 * shared) / total > best.likeness) best = { start, likeness: (2 * shared) / total }
  }
  if (best.start < 0) return undefined
  const shown = lines.slice(best.start, best.start + Math.min(sought.length, MAX_SHOWN_LINES))
  return numbered(
    shown.map((line) => (line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line)),
    best.start + 1,
  ).join('\n')
}
