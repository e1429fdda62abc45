import { type CoordinateExtent, useReactFlow, useViewportStore, type Viewport } from '@xyflow/react'
import { useMemo } from 'react'
import {
  type Cell,
  FAR_ZOOM,
  LANE_WIDTH,
  leftOf,
  MAX_ZOOM,
  MIN_ZOOM,
  NODE_HEIGHT,
  NODE_WIDTH,
  type Point,
  ROW_HEIGHT,
  TIP_ZOOM,
  topOf,
} from './geometry.ts'
import type { Layout } from './layout.ts'
import { useVisit } from './visit.ts'

export const HOME: Viewport = { x: 24, y: 16, zoom: 1 }

/** Room for the controls that float over the foot of the graph. */
const FOOT = 56
const GLIDE_MS = 120

/** In steps, so that what depends on it changes only now and then during a zoom. */
export const roughZoom = (zoom: number) => Math.min(1, 2 ** Math.round(Math.log2(zoom)))

/** Like a page, the graph has a top left corner that the camera stops at. */
export const extentAt = (zoom: number): CoordinateExtent => [
  [-HOME.x / zoom, -HOME.y / zoom],
  [Infinity, Infinity],
]

/** How far to move a span so that it lies within the limits, its start first. */
const nudge = (start: number, end: number, low: number, high: number) =>
  Math.max(low - start, Math.min(0, high - end))

export const stopFollowing = () => useVisit.setState({ follow: false })

export type Camera = ReturnType<typeof useCamera>

export function useCamera() {
  const flow = useReactFlow()
  const width = useViewportStore((frame) => frame.width)
  const height = useViewportStore((frame) => frame.height)

  return useMemo(() => {
    function moveTo({ x, y, zoom }: Viewport, glide = false) {
      const duration = glide && !matchMedia('(prefers-reduced-motion: reduce)').matches ? GLIDE_MS : 0
      const viewport = { x: Math.min(x, HOME.x), y: Math.min(y, HOME.y), zoom }
      void flow.setViewport(viewport, { duration, interpolate: 'linear' })
    }

    function centre([x, y]: Point, zoom = flow.getZoom()) {
      moveTo({ x: width / 2 - x * zoom, y: height / 2 - y * zoom, zoom })
    }

    /** Moves as little as shows the cell, unless it is far off or too small to read. A tip gives its height. */
    function show(cell: Cell, tipHeight?: number) {
      const tall = tipHeight ?? NODE_HEIGHT
      const { x, y, zoom } = flow.getViewport()
      const [left, top] = [leftOf(cell) * zoom + x, topOf(cell) * zoom + y]
      const dx = nudge(left, left + NODE_WIDTH * zoom, HOME.x, width - HOME.x)
      const dy = nudge(top, top + tall * zoom, HOME.y, height - FOOT)
      const middle: Point = [leftOf(cell) + NODE_WIDTH / 2, topOf(cell) + tall / 2]
      if (zoom < (tipHeight === undefined ? FAR_ZOOM : TIP_ZOOM)) centre(middle, 1)
      else if (Math.abs(dx) > width || Math.abs(dy) > height) centre(middle)
      else if (dx !== 0 || dy !== 0) moveTo({ x: x + dx, y: y + dy, zoom }, true)
    }

    function zoomTo(wanted: number) {
      const { x, y, zoom } = flow.getViewport()
      const next = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, wanted))
      // At the top or the left of the graph, that edge stays put.
      const about = (offset: number, home: number, size: number) =>
        offset >= 0 ? home : size / 2 - ((size / 2 - offset) * next) / zoom
      moveTo({ x: about(x, HOME.x, width), y: about(y, HOME.y, height), zoom: next })
    }

    function fit(layout: Layout) {
      const across = (width - HOME.x) / (layout.lanes.length * LANE_WIDTH)
      const down = (height - 2 * HOME.y) / (layout.rows * ROW_HEIGHT)
      moveTo({ ...HOME, zoom: Math.max(MIN_ZOOM, Math.min(1, across, down)) })
    }

    function panBy(dx: number, dy: number) {
      const { x, y, zoom } = flow.getViewport()
      moveTo({ x: x + dx, y: y + dy, zoom })
    }

    const zoomBy = (factor: number) => zoomTo(flow.getZoom() * factor)
    return { ready: flow.viewportInitialized && width > 0, centre, show, zoomTo, zoomBy, fit, panBy }
  }, [flow, width, height])
}
