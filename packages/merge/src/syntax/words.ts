import type { RawHunk } from '../content/lines.ts'

const WORD = /[\p{L}\p{N}_$]+/gu

export function countWords(text: string): Map<string, number> {
  const counts = new Map<string, number>()
  for (const word of text.match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1)
  return counts
}

const sum = (numbers: Iterable<number>) => [...numbers].reduce((total, number) => total + number, 0)

/** How many words two texts share, and how many the shorter and the longer one has. */
export function compareWords(a: ReadonlyMap<string, number>, b: ReadonlyMap<string, number>) {
  const sizes = [sum(a.values()), sum(b.values())]
  const shared = sum([...a].map(([word, count]) => Math.min(count, b.get(word) ?? 0)))
  return { shared, shorter: Math.min(...sizes), longer: Math.max(...sizes) }
}

/**
 * A check that knows no syntax: every word that a side added or removed is added or removed in the result,
 * and no other. Sides may have made the same change, so a word's count has a range.
 */
export function accountsForEveryWord(hunk: RawHunk, result: string): boolean {
  const [base, merged] = [countWords(hunk.base), countWords(result)]
  const sides = hunk.sides.map(({ text }) => countWords(text))
  return [...new Set([base, merged, ...sides].flatMap((counts) => [...counts.keys()]))].every((word) => {
    const change = (counts: Map<string, number>) => (counts.get(word) ?? 0) - (base.get(word) ?? 0)
    const added = sides.map((side) => Math.max(0, change(side)))
    const removed = sides.map((side) => Math.max(0, -change(side)))
    return (
      change(merged) >= Math.max(...added) - sum(removed) &&
      change(merged) <= sum(added) - Math.max(...removed)
    )
  })
}
