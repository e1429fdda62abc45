import type { BranchId, ConflictSegment } from '@anabranch/core'
import type { Hunk, Segment } from '@anabranch/merge'

export function viewSides(sides: Hunk['sides']) {
  const byText = new Map<string, BranchId[]>()
  for (const { side, text } of sides) byText.set(text, [...(byText.get(text) ?? []), side as BranchId])
  return Array.from(byText, ([text, branches]) => ({ branches, text }))
}

export function viewSegment(segment: Segment): ConflictSegment {
  if (segment.kind === 'clean') return { type: 'clean', text: segment.text }
  return { type: 'hunk', base: segment.base, sides: viewSides(segment.sides) }
}
