import type { DiffHunk } from '@anabranch/core'
import { withoutReturn } from '../ui/safe-text.ts'
import type { TextRange } from './tokens.ts'

export interface CodeRow {
  kind: 'same' | 'added' | 'removed'
  text: string
  /** In the old file for a removed line, else in the new one. */
  number: number
  /** The hunk's old or new lines, whichever has this one, and its index there. They are highlighted together. */
  side: readonly string[]
  at: number
  /** The line that it replaces, or that replaces it. */
  partner?: string
}

/** A note's `hunk` is the index of the one that it heads. */
type DiffRow = CodeRow | { kind: 'note'; text: string; hunk?: number }

function pairUp(rows: readonly CodeRow[]): void {
  for (let start = 0; start < rows.length; ) {
    let middle = start
    while (rows[middle]?.kind === 'removed') middle++
    let end = middle
    while (rows[end]?.kind === 'added') end++
    for (let offset = 0; offset < Math.min(middle - start, end - middle); offset++) {
      const [removed, added] = [rows[start + offset], rows[middle + offset]]
      if (removed && added) [removed.partner, added.partner] = [added.text, removed.text]
    }
    start = Math.max(end, start + 1)
  }
}

function hunkRows(hunk: DiffHunk): DiffRow[] {
  const old: string[] = []
  const now: string[] = []
  // Carriage returns show only where they may be what changed.
  const returnsMatter = hunk.lines.some(
    (line, index) => line[0] !== '\\' && !line.endsWith('\r') && hunk.lines[index + 1]?.[0] !== '\\',
  )
  const rows = hunk.lines.map((line): DiffRow => {
    if (line[0] === '\\') return { kind: 'note', text: 'No line break at the end' }
    const text = returnsMatter ? line.slice(1) : withoutReturn(line.slice(1))
    if (line[0] !== '+') old.push(text)
    if (line[0] === '-')
      return { kind: 'removed', text, number: hunk.oldStart + old.length - 1, side: old, at: old.length - 1 }
    const at = now.push(text) - 1
    return { kind: line[0] === '+' ? 'added' : 'same', text, number: hunk.newStart + at, side: now, at }
  })
  pairUp(rows.filter((row) => row.kind !== 'note'))
  return rows
}

/** With `headed`, the first hunk has a note above it too. */
export function diffRows(hunks: readonly DiffHunk[], headed = false): DiffRow[] {
  return hunks.flatMap((hunk, index) => {
    const previous = hunks[index - 1]
    if (!previous && !headed) return hunkRows(hunk)
    const skipped = hunk.newStart - (previous ? previous.newStart + previous.newLines : 1)
    const text = skipped > 0 ? `⋯ ${skipped.toLocaleString('en-US')} unchanged` : ''
    return [{ kind: 'note' as const, text, ...(headed && { hunk: index }) }, ...hunkRows(hunk)]
  })
}

const isWord = (character = '') => /[\p{L}\p{N}\p{M}\p{Cs}_]/u.test(character)

/** The words of a line that differ from its partner, unless most of it does. */
export function changedRange(text: string, partner: string): TextRange | undefined {
  const shortest = Math.min(text.length, partner.length)
  let head = 0
  while (head < shortest && text[head] === partner[head]) head++
  while (head > 0 && isWord(text[head - 1]) && (isWord(text[head]) || isWord(partner[head]))) head--
  let tail = 0
  while (tail < shortest - head && text.at(-1 - tail) === partner.at(-1 - tail)) tail++
  while (tail > 0 && isWord(text.at(-tail)) && (isWord(text.at(-1 - tail)) || isWord(partner.at(-1 - tail))))
    tail--
  const kept = text.slice(0, head).trim().length + tail
  return kept * 3 >= Math.max(text.trim().length, partner.trim().length)
    ? [head, text.length - tail]
    : undefined
}
