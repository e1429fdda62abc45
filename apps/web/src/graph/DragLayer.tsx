import type { Branch } from '@anabranch/core'
import { useReactFlow, useViewportStore, ViewportPortal } from '@xyflow/react'
import { GitMerge } from 'lucide-react'
import { memo, type RefObject, useEffect } from 'react'
import { createPortal } from 'react-dom'
import { DragGhost } from '../merge/DragGhost.tsx'
import { useCamera } from './camera.ts'
import { locateLanesWith, useDrag } from './drag.ts'
import { tipHeight } from './focus.ts'
import {
  columnAt,
  GUTTER,
  LANE_WIDTH,
  leftOf,
  NODE_HEIGHT,
  NODE_WIDTH,
  ROW_HEIGHT,
  roundedPath,
  SPINE,
  topOf,
} from './geometry.ts'
import type { Lane, Layout } from './layout.ts'

/** This close to the graph's border, a drag pans toward the lanes beyond it. */
const BORDER = 36
const PAN_PER_FRAME = 14

const Ghost = memo(DragGhost)

interface DragLayerProps {
  layout: Layout
  /** The lanes and their headers. */
  area: RefObject<HTMLElement | null>
}

export function DragLayer({ layout, area }: DragLayerProps) {
  const flow = useReactFlow()
  const camera = useCamera()
  const { sources, pointer } = useDrag()
  const dragging = sources.length > 0
  // The lane under a still pointer changes when the camera moves.
  const transform = useViewportStore((frame) => (dragging ? frame.transform : null))

  function laneAt({ x, y }: typeof pointer): Lane | undefined {
    const box = area.current?.getBoundingClientRect()
    if (!box || x < box.left || x > box.right || y < box.top || y > box.bottom) return undefined
    return layout.lanes[columnAt(flow.screenToFlowPosition({ x, y }).x)]
  }

  useEffect(() => locateLanesWith((at) => laneAt(at)?.branch ?? null))

  const lastEdge = layout.lanes.length * LANE_WIDTH
  useEffect(() => {
    if (!dragging) return
    let frame = requestAnimationFrame(function pan() {
      frame = requestAnimationFrame(pan)
      const box = area.current?.getBoundingClientRect()
      const { x } = useDrag.getState().pointer
      if (!box) return
      const moreToTheRight = flow.flowToScreenPosition({ x: lastEdge, y: 0 }).x > box.right
      if (x < box.left + BORDER) camera.panBy(PAN_PER_FRAME, 0)
      else if (x > box.right - BORDER && moreToTheRight) camera.panBy(-PAN_PER_FRAME, 0)
    })
    return () => cancelAnimationFrame(frame)
  }, [dragging, area, camera, flow, lastEdge])

  if (!transform) return null
  const hovered = laneAt(pointer)
  const others = sources.filter((source) => source.id !== hovered?.branch.id)
  const target = others.length > 0 ? hovered : undefined
  const [x, , zoom] = transform
  return (
    <>
      {target && (
        <div
          data-drop-lane={target.branch.id}
          className="pointer-events-none absolute inset-y-0 -z-1 bg-accent/7"
          style={{ left: (leftOf(target) - GUTTER / 2) * zoom + x, width: LANE_WIDTH * zoom }}
        />
      )}
      {target && <MergePreview layout={layout} target={target} sources={others} />}
      {createPortal(
        <div className="fixed inset-0 z-50 cursor-grabbing select-none">
          <div
            className="absolute -translate-y-full -rotate-2"
            style={{ left: Math.max(8, pointer.x - 170), top: pointer.y + 10 }}
          >
            <Ghost
              sources={target && others.length < sources.length ? others : sources}
              target={hovered?.branch ?? null}
            />
          </div>
        </div>,
        document.body,
      )}
    </>
  )
}

/** Where the lanes would meet: below all of their tip cards. */
function MergePreview({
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
  const top = Math.max(...[target, ...from].map(bottomOf)) + ROW_HEIGHT / 2
  const middle = top + NODE_HEIGHT / 2
  const paths = [target, ...from].map((lane) => {
    const x = leftOf(lane) + SPINE
    const side = leftOf(target) + (lane.column > target.column ? NODE_WIDTH : 0)
    return lane === target
      ? roundedPath([
          [x, bottomOf(lane)],
          [x, top],
        ])
      : roundedPath([
          [x, bottomOf(lane)],
          [x, middle],
          [side, middle],
        ])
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
        className="absolute flex h-8 w-56 items-center gap-1.75 rounded-md border border-dashed border-accent bg-surface px-2.25 font-semibold text-accent"
        style={{ left: leftOf(target), top }}
      >
        <GitMerge />
        <span className="truncate">Merge into {target.branch.label}</span>
      </div>
    </ViewportPortal>
  )
}
