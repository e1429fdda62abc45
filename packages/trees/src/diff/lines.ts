import { alignLines, type Track } from './align.ts'
import { slideChanges } from './slide.ts'

/** Old lines `[oldStart, oldEnd)` became new lines `[newStart, newEnd)`, counted from 0. */
export interface LineEdit {
  readonly oldStart: number
  readonly oldEnd: number
  readonly newStart: number
  readonly newEnd: number
}

/** The edits in order, with at least one unchanged line between any two. It blocks: see `compareFiles`. */
export function diffLines(before: readonly string[], after: readonly string[]): LineEdit[] {
  if (before.length === 0 || after.length === 0) {
    const whole = { oldStart: 0, oldEnd: before.length, newStart: 0, newEnd: after.length }
    return before.length === after.length ? [] : [whole]
  }
  const numbers = new Map<string, number>()
  const old = intern(before, numbers)
  const now = intern(after, numbers)
  alignLines(old, now, numbers.size)
  slideChanges(old, now)
  slideChanges(now, old)
  return collectEdits(old.changed, now.changed)
}

function intern(lines: readonly string[], numbers: Map<string, number>): Track {
  const ids = new Int32Array(lines.length)
  lines.forEach((line, index) => {
    let id = numbers.get(line)
    if (id === undefined) {
      id = numbers.size
      numbers.set(line, id)
    }
    ids[index] = id
  })
  return { ids, changed: new Uint8Array(lines.length).fill(1) }
}

function collectEdits(old: Uint8Array, now: Uint8Array): LineEdit[] {
  const edits: LineEdit[] = []
  for (let i = 0, j = 0; i < old.length || j < now.length; i++, j++) {
    const oldStart = i
    const newStart = j
    while (i < old.length && old[i]) i++
    while (j < now.length && now[j]) j++
    if (i > oldStart || j > newStart) edits.push({ oldStart, oldEnd: i, newStart, newEnd: j })
  }
  return edits
}
