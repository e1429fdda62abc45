import type { Step } from '@anabranch/core'
import { isEdit, linesChanged, outcomeOf } from '../ui/step-work.ts'

/** Later kinds are drawn over earlier ones. */
export const MARK_KINDS = ['other', 'edit', 'passed', 'failed', 'prompt'] as const

export type MarkKind = (typeof MARK_KINDS)[number]

export interface Mark {
  readonly kind: MarkKind
  /** Of its step. */
  readonly index: number
  readonly y: number
  readonly length: number
}

export const kindOf = (step: Step): MarkKind =>
  step.kind === 'prompt' ? 'prompt' : (outcomeOf(step) ?? (isEdit(step) ? 'edit' : 'other'))

const LENGTHS = { other: 5, edit: 6, passed: 14, failed: 21, prompt: 26 }

function lengthOf(step: Step, kind: MarkKind): number {
  const lines = kind === 'edit' && linesChanged(step)
  return lines
    ? Math.min(24, Math.round(LENGTHS.edit + 1.5 * Math.sqrt(lines.added + lines.removed)))
    : LENGTHS[kind]
}

/** One mark for each step that passes `filter`, `pitch` pixels apart. Of marks that would overlap, the longest of each kind stays. */
export function marksOf(steps: readonly Step[], pitch: number, filter?: (step: Step) => boolean): Mark[] {
  const marks = new Map<string, Mark>()
  for (const [index, step] of steps.entries()) {
    const kind = kindOf(step)
    if (filter && kind !== 'prompt' && !filter(step)) continue
    const mark = { kind, index, y: Math.round(index * pitch), length: lengthOf(step, kind) }
    const slot = `${kind} ${Math.floor(mark.y / (kind === 'other' && !filter ? 6 : 2))}`
    if (mark.length > (marks.get(slot)?.length ?? 0)) marks.set(slot, mark)
  }
  return [...marks.values()]
}

const SNAP = 3

/** The step at a height: a notable one that is within reach of a pointer, or else the nearest. */
export function indexAt(marks: readonly Mark[], y: number, pitch: number, onlyMarks: boolean): number {
  const distance = (mark: Mark) =>
    Math.abs(mark.y - y) - (mark.kind === 'edit' || mark.kind === 'other' ? 0 : SNAP)
  const [nearest] = marks
    .filter((mark) => onlyMarks || (mark.kind !== 'other' && Math.abs(mark.y - y) <= SNAP))
    .sort((a, b) => distance(a) - distance(b))
  return nearest?.index ?? Math.round(y / pitch)
}
