import type { Branch } from '@anabranch/core'
import { ViewportPortal } from '@xyflow/react'
import { GitMerge } from 'lucide-react'
import { tipHeight } from './focus.ts'
import { NODE_HEIGHT, type Point, ROW_HEIGHT, roundedPath, SPINE, topOf } from './geometry.ts'
import type { Lane, Layout } from './layout.ts'

/** Where the lanes would meet: below all of their tip cards. */
export function MergePreview({
  layout,
  target,
  sources,
}: {
  layout: Layout
  target: Lane
  sources: readonly Branch[]
}) {
  const from = sources.flatMap((source) => layout.laneOf.get(source.id) ?? [])
  const bottomOf = (lane: Lane) => topOf(lane.tip) + tipHeight(lane.branch.id)
  const lowest = Math.max(...[target, ...from].map(bottomOf))
  const columns = [target, ...from].map(({ column }) => column)
  // Runs below the tip cards in between, which it would otherwise seem to join. Longer lanes are crossed.
  const inTheWay = layout.lanes
    .slice(Math.min(...columns), Math.max(...columns))
    .filter(({ tip }) => topOf(tip) <= lowest + ROW_HEIGHT)
  const top = Math.max(lowest, ...inTheWay.map(bottomOf)) + ROW_HEIGHT / 2
  const middle = top + NODE_HEIGHT / 2
  const paths = [target, ...from].map((lane) => {
    const x = lane.left + SPINE
    const side = target.left + (lane.column > target.column ? target.width : 0)
    const end = lane === target ? top : middle
    const across: Point[] = lane === target ? [] : [[side, middle]]
    return roundedPath([[x, bottomOf(lane)], [x, end], ...across])
  })
  return (
    <ViewportPortal>
      <svg aria-hidden="true" className="absolute -z-1 size-px overflow-visible">
        <path
          d={paths.join('')}
          strokeWidth={1.5}
          strokeDasharray="4 3"
          className="fill-none stroke-accent"
        />
      </svg>
      <div
        className="absolute flex h-8 items-center gap-1.75 rounded-md border border-dashed border-accent bg-surface px-2.25 font-semibold text-accent"
        style={{ left: target.left, width: target.width, top }}
      >
        <GitMerge />
        <span className="truncate">Merge into {target.branch.label}</span>
      </div>
    </ViewportPortal>
  )
}
