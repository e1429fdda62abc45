import { type CoordinateExtent, useReactFlow, useViewportStore, type Viewport } from '@xyflow/react'
import { useMemo } from 'react'
import type { Anchor } from './anchor.ts'
import {
  type Cell,
  FAR_ZOOM,
  type Frame,
  MARGIN,
  MAX_ZOOM,
  MIN_ZOOM,
  NODE_HEIGHT,
  type Point,
  ROW_HEIGHT,
  TIP_ROWS,
  TIP_ZOOM,
  topOf,
} from './geometry.ts'
import type { Layout } from './layout.ts'
import { useVisit } from './visit.ts'

export const HOME: Viewport = { x: MARGIN, y: 16, zoom: 1 }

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

    /** How far to move sideways for a cell to be in view. */
    const sidewaysTo = (cell: Cell, { x, zoom }: Viewport) =>
      nudge(cell.left * zoom + x, (cell.left + cell.width) * zoom + x, HOME.x, width - HOME.x)

    /** Moves as little as shows the cell, unless it is far off or too small to read. A tip gives its height. */
    function show(cell: Cell, tipHeight?: number, glide = true) {
      const tall = tipHeight ?? NODE_HEIGHT
      const isTip = tipHeight !== undefined
      const now = flow.getViewport()
      const isTooSmall = now.zoom < (isTip ? TIP_ZOOM : FAR_ZOOM)
      const { x, y, zoom } = isTooSmall ? HOME : now
      const top = topOf(cell) * zoom + y
      const dx = sidewaysTo(cell, { x, y, zoom })
      const dy = nudge(top, top + tall * zoom, HOME.y, height - FOOT)
      const isFar = isTooSmall || Math.abs(dx) > width || Math.abs(dy) > height
      // Nothing comes after a tip, so it goes to the foot, below as much of its history as fits.
      const farY = isTip
        ? height - FOOT - (topOf(cell) + tall) * zoom
        : height / 2 - (topOf(cell) + tall / 2) * zoom
      if (isFar) moveTo({ x: x + dx, y: farY, zoom })
      else if (dx !== 0 || dy !== 0) moveTo({ x: x + dx, y: y + dy, zoom }, glide)
    }

    /** The offset at which the end of the graph is at the foot of the view. */
    const endOf = (layout: Layout, zoom: number) => height - layout.rows * ROW_HEIGHT * zoom

    function showInMiddle(cell: Cell, layout: Layout) {
      const now = flow.getViewport()
      const y = Math.max(height / 2 - topOf(cell) * now.zoom, endOf(layout, now.zoom))
      moveTo({ ...now, x: now.x + sidewaysTo(cell, now), y })
    }

    /** Puts a cell where the anchor was, but shows no blank space at the right, nor unless `exactly` at the bottom. */
    function hold(cell: Cell, { x, y, zoom }: Anchor, layout: Layout, exactly: boolean) {
      const wanted = Math.min(y, height - NODE_HEIGHT) - topOf(cell) * zoom
      moveTo({
        x: Math.max(x - cell.left * zoom, width - HOME.x - layout.width * zoom),
        y: Math.max(wanted, endOf(layout, zoom) - (exactly ? height - TIP_ROWS * ROW_HEIGHT * zoom : 0)),
        zoom,
      })
    }

    function frame(): Frame {
      const { x, y, zoom } = flow.getViewport()
      return { transform: [x, y, zoom], width, height }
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
      const across = (width - 2 * HOME.x) / layout.width
      const down = (height - 2 * HOME.y) / (layout.rows * ROW_HEIGHT)
      moveTo({ ...HOME, zoom: Math.max(MIN_ZOOM, Math.min(1, across, down)) })
    }

    function panBy(dx: number, dy: number) {
      const { x, y, zoom } = flow.getViewport()
      moveTo({ x: x + dx, y: y + dy, zoom })
    }

    const zoomBy = (factor: number) => zoomTo(flow.getZoom() * factor)
    return {
      ready: flow.viewportInitialized && width > 0,
      frame,
      centre,
      show,
      showInMiddle,
      hold,
      zoomTo,
      zoomBy,
      fit,
      panBy,
    }
  }, [flow, width, height])
}
