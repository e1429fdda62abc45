import type { Branch, BranchId } from '@anabranch/core'
import { type Column, GUTTER, NARROWEST_LANE, WIDEST_LANE } from './geometry.ts'
import type { Lineage } from './lanes.ts'

export interface WidthOptions {
  /** The width that there is for lanes. */
  readonly room: number
  readonly wide: BranchId | null
  /** Lanes created after this time stay narrow unless a person made them, so that nothing shifts unasked. */
  readonly until: number
}

/** What the wide lane gets even if that pushes others off the screen. */
const WIDE_LANE = 460
/** A lane with this many steps of its own is widened automatically. */
const LONG_LANE = 40

const clamp = (width: number, least = NARROWEST_LANE) =>
  Math.floor(Math.min(WIDEST_LANE, Math.max(least, width)))

/** The wide lane takes what the others can spare, and they share the rest alike. */
export function columnsOf(branches: readonly Branch[], { room, wide, until }: WidthOptions): Column[] {
  const count =
    branches.findLastIndex(({ createdAt, origin }) => createdAt <= until || origin === 'person') + 1
  const shared = room - (count - 1) * GUTTER
  const hasWide = branches.slice(0, count).some(({ id }) => id === wide)
  const wideWidth = clamp(shared - (count - 1) * NARROWEST_LANE, clamp(Math.min(WIDE_LANE, room)))
  const share = clamp(hasWide ? (shared - wideWidth) / (count - 1) : shared / count)
  let next = 0
  return branches.map(({ id }, column) => {
    const left = next
    const width = column >= count ? NARROWEST_LANE : id === wide ? wideWidth : share
    next += width + GUTTER
    return { column, left, width }
  })
}

/** The lane that is long, and at least twice as long as any other. */
export function longestLane({ steps, branches }: Lineage): BranchId | null {
  const counts = new Map<BranchId, number>()
  for (const { branch } of steps.values())
    if (!branches.get(branch)?.archived) counts.set(branch, (counts.get(branch) ?? 0) + 1)
  const [first, second] = [...counts].sort((a, b) => b[1] - a[1])
  return first && first[1] >= Math.max(LONG_LANE, 2 * (second?.[1] ?? 0)) ? first[0] : null
}
