import { diffLines, type LineEdit } from './lines.ts'
import { readableText, splitLines } from './text.ts'

export interface DiffLine {
  kind: 'context' | 'added' | 'removed'
  /** Without its line feed. A carriage return stays. */
  text: string
  /** The file ends here, with no line feed. */
  noNewline?: true
}

/** The numbers are those of a unified diff's `@@` line. */
export interface DiffHunk {
  oldStart: number
  oldLines: number
  newStart: number
  newLines: number
  lines: DiffLine[]
}

export interface TextDiff {
  added: number
  removed: number
  hunks: DiffHunk[]
}

export const DEFAULT_CONTEXT = 3

/** Compares raw texts, and gives raw lines. With a null context it only counts. */
export function diffRawTexts(before: string, after: string, context: number | null): TextDiff {
  const old = splitLines(before)
  const now = splitLines(after)
  const edits = diffLines(old, now)
  return {
    added: edits.reduce((sum, edit) => sum + edit.newEnd - edit.newStart, 0),
    removed: edits.reduce((sum, edit) => sum + edit.oldEnd - edit.oldStart, 0),
    hunks: context === null ? [] : groupNearby(edits, context).map((near) => toHunk(old, now, near, context)),
  }
}

export function diffReadably(before: string, after: string, context: number | null): TextDiff {
  const diff = diffRawTexts(before, after, context)
  for (const hunk of diff.hunks) for (const line of hunk.lines) line.text = readableText(line.text)
  return diff
}

type Nearby = [LineEdit, ...LineEdit[]]

function groupNearby(edits: readonly LineEdit[], context: number): Nearby[] {
  const groups: Nearby[] = []
  let previousEnd = 0
  for (const edit of edits) {
    const group = groups.at(-1)
    if (group && edit.oldStart - previousEnd <= 2 * context) group.push(edit)
    else groups.push([edit])
    previousEnd = edit.oldEnd
  }
  return groups
}

function toHunk(old: readonly string[], now: readonly string[], edits: Nearby, context: number): DiffHunk {
  const lead = Math.min(context, edits[0].oldStart)
  const oldFirst = edits[0].oldStart - lead
  const newFirst = edits[0].newStart - lead
  const lines: DiffLine[] = []
  let i = oldFirst
  let j = newFirst
  const keepUntil = (end: number) => {
    for (; i < end; i++, j++) lines.push(toLine('context', old[i] as string))
  }
  for (const edit of edits) {
    keepUntil(edit.oldStart)
    while (i < edit.oldEnd) lines.push(toLine('removed', old[i++] as string))
    while (j < edit.newEnd) lines.push(toLine('added', now[j++] as string))
  }
  keepUntil(Math.min(old.length, i + context))
  return {
    oldStart: i > oldFirst ? oldFirst + 1 : oldFirst,
    oldLines: i - oldFirst,
    newStart: j > newFirst ? newFirst + 1 : newFirst,
    newLines: j - newFirst,
    lines,
  }
}

function toLine(kind: DiffLine['kind'], line: string): DiffLine {
  return line.endsWith('\n') ? { kind, text: line.slice(0, -1) } : { kind, text: line, noNewline: true }
}
