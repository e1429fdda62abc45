import type { BranchId, ConflictSegment } from '@anabranch/core'
import type { Segment } from '@anabranch/merge'

export function viewSegment(segment: Segment): ConflictSegment {
  if (segment.kind === 'clean') return { type: 'clean', text: segment.text }
  const byText = new Map<string, BranchId[]>()
  for (const { side, text } of segment.sides)
    byText.set(text, [...(byText.get(text) ?? []), side as BranchId])
  return {
    type: 'hunk',
    base: segment.base,
    sides: Array.from(byText, ([text, branches]) => ({ branches, text })),
  }
}
