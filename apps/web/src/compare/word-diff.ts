import { type ChangeObject, diffLines, diffWordsWithSpace } from 'diff'

type Piece = Pick<ChangeObject<string>, 'value' | 'added' | 'removed'>

/** Diffing takes time by the square of the differences, and it runs on the page's own thread. */
const LIMITS = { maxEditLength: 2000, timeout: 250 }

/** Joins changes that only spaces separate, so that a rewritten phrase reads as one removal and one addition. */
function joinPhrases(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = []
  let removed = ''
  let added = ''
  const flush = () => {
    if (removed) joined.push({ value: removed, added: false, removed: true })
    if (added) joined.push({ value: added, added: true, removed: false })
    removed = added = ''
  }
  for (const [at, piece] of pieces.entries()) {
    const isGap = removed && added && at < pieces.length - 1 && /^ +$/.test(piece.value)
    if (!piece.added && !piece.removed && !isGap) {
      flush()
      joined.push({ value: piece.value, added: false, removed: false })
      continue
    }
    if (!piece.added) removed += piece.value
    if (!piece.removed) added += piece.value
  }
  flush()
  return joined
}

/** By word, else by line where they differ too much for that, else nothing. */
export function diffProse(
  before: string,
  after: string,
): { unit: 'word' | 'line'; pieces: Piece[] } | undefined {
  const words = diffWordsWithSpace(before, after, LIMITS)
  if (words) return { unit: 'word', pieces: joinPhrases(words) }
  const lines = diffLines(before, after, LIMITS)
  return lines && { unit: 'line', pieces: lines }
}
