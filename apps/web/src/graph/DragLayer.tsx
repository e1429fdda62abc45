import { useReactFlow, useViewportStore } from '@xyflow/react'
import { memo, type RefObject, useEffect } from 'react'
import { createPortal } from 'react-dom'
import { lazily } from '../ui/lazily.tsx'
import { useCamera } from './camera.ts'
import { locateLanesWith, useDrag } from './drag.ts'
import { columnAt, GUTTER } from './geometry.ts'
import type { Lane, Layout } from './layout.ts'

/** This close to the graph's border, a drag pans toward the lanes beyond it. */
const BORDER = 36
const PAN_PER_FRAME = 14

const Ghost = memo(lazily('DragGhost', () => import('../merge/DragGhost.tsx')))
const MergePreview = lazily('MergePreview', () => import('./MergePreview.tsx'))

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
    return layout.lanes[columnAt(layout.lanes, flow.screenToFlowPosition({ x, y }).x)]
  }

  useEffect(() => locateLanesWith((at) => laneAt(at)?.branch ?? null))

  const lastEdge = layout.width + GUTTER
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
          style={{ left: (target.left - GUTTER / 2) * zoom + x, width: (target.width + GUTTER) * zoom }}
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
