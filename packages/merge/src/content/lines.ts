import { diffLines, type LineEdit, splitLines } from '@anabranch/trees'
import {
  anchorOf,
  firstValue,
  inPlay,
  mapVersions,
  narrow,
  type Versions,
  valueAt,
} from '../terms/versions.ts'

export interface RawHunk {
  readonly base: string
  readonly sides: readonly { side: number; text: string }[]
  /** The same lines, with the base of each pair of sides. */
  readonly versions: Versions<string>
}

/** Merged raw text, or lines on which the sides disagree. */
export type Piece = string | RawHunk

export const isHunk = (piece: Piece) => typeof piece !== 'string'

/** The text that results from choosing a side. A side that is not in the hunk has the base's text. */
export const textOfSide = (piece: Piece, side: number) =>
  isHunk(piece) ? (piece.sides.find((part) => part.side === side)?.text ?? piece.base) : piece

/** A text that differs from the anchor, and how far its line numbers have shifted so far. */
interface Cursor {
  readonly index: number
  readonly lines: readonly string[]
  shift: number
}

interface Region {
  readonly start: number
  end: number
  readonly edits: { edit: LineEdit; cursor: Cursor }[]
}

/** As in git, differing edits conflict if they overlap or touch: no unchanged line settles their order. */
export function mergeLines(
  texts: Versions<string>,
  onAdded?: (index: number, lines: string[]) => void,
): Piece[] {
  const standing = narrow(texts)
  if (standing.agreed) return [firstValue(standing)]

  const anchor = anchorOf(standing)
  const base = splitLines(valueAt(texts, anchor))
  const cursors = new Map<number, Cursor>()
  for (const index of inPlay(standing)) {
    if (index !== anchor) cursors.set(index, { index, lines: splitLines(valueAt(texts, index)), shift: 0 })
  }

  const pieces: Piece[] = []
  let done = 0
  for (const region of changedRegions(base, cursors.values())) {
    const original = base.slice(region.start, region.end).join('')
    const edited = cutRegion(region)
    // With one base, edits that share a region and merge are one and the same.
    for (const { edit, cursor } of region.edits) {
      const isFirst = cursor === region.edits[0]?.cursor
      if (isFirst || cursors.size > standing.sides.length)
        onAdded?.(cursor.index, cursor.lines.slice(edit.newStart, edit.newEnd))
    }
    const slices = mapVersions(standing, (_, index) => edited.get(cursors.get(index)) ?? original)
    appendPiece(pieces, base.slice(done, region.start).join(''))
    for (const piece of mergeRegion(slices, anchor)) appendPiece(pieces, piece)
    done = region.end
  }
  appendPiece(pieces, base.slice(done).join(''))
  return pieces
}

function changedRegions(base: readonly string[], cursors: Iterable<Cursor>): Region[] {
  const edits = [...cursors].flatMap((cursor) =>
    diffLines(base, cursor.lines).map((edit) => ({ edit, cursor })),
  )
  const regions: Region[] = []
  for (const item of edits.sort((a, b) => a.edit.oldStart - b.edit.oldStart)) {
    const region = regions.at(-1)
    if (region && item.edit.oldStart <= region.end) {
      region.end = Math.max(region.end, item.edit.oldEnd)
      region.edits.push(item)
    } else regions.push({ start: item.edit.oldStart, end: item.edit.oldEnd, edits: [item] })
  }
  return regions
}

/** What each text that changed the region has in its place. Moves their cursors past it. */
function cutRegion({ start, end, edits }: Region): Map<Cursor | undefined, string> {
  const starts = new Map<Cursor, number>()
  for (const { edit, cursor } of edits) {
    if (!starts.has(cursor)) starts.set(cursor, start + cursor.shift)
    cursor.shift = edit.newEnd - edit.oldEnd
  }
  return new Map(
    [...starts].map(([cursor, from]) => [cursor, cursor.lines.slice(from, end + cursor.shift).join('')]),
  )
}

function mergeRegion(slices: Versions<string>, anchor: number): Piece[] {
  const standing = narrow(slices)
  if (standing.agreed) return [firstValue(standing)]
  // The sides that are left may share a later base, against which their edits lie apart.
  return anchorOf(standing) === anchor ? [wholeHunk(standing)] : mergeLines(standing)
}

export function wholeHunk(texts: Versions<string>): RawHunk {
  const sides = texts.sides.map((side) => ({ side, text: valueAt(texts, side) }))
  return { base: valueAt(texts, anchorOf(texts)), sides, versions: texts }
}

export function appendPiece(pieces: Piece[], piece: Piece) {
  const last = pieces.at(-1)
  if (typeof piece === 'string' && typeof last === 'string') pieces[pieces.length - 1] = last + piece
  else if (piece !== '') pieces.push(piece)
}
