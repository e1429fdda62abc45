import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'

const MARGIN_PX = 600
/** A long list is split into this many parts, and those again, so that few placeholders exist at once. */
const PARTS = 24

function scrollerOf(element: Element): Element | null {
  let parent = element.parentElement
  while (parent && !/auto|scroll/.test(getComputedStyle(parent).overflowY)) parent = parent.parentElement
  return parent
}

interface WhenNearProps {
  /** Its height in pixels until it has been seen. */
  estimate: number
  /** Starts out drawn, so that the top of a list never flashes. */
  eager?: boolean
  children(): ReactNode
}

/** Draws its content only near the visible part of whatever scrolls it, and keeps its height meanwhile. */
function WhenNear({ estimate, eager = false, children }: WhenNearProps) {
  const box = useRef<HTMLDivElement>(null)
  const [awayHeight, setAwayHeight] = useState(eager ? null : estimate)
  useLayoutEffect(() => {
    const element = box.current
    if (!element) return
    const observer = new IntersectionObserver(
      (entries) => {
        const entry = entries.at(-1)
        if (!entry) return
        const needed = entry.isIntersecting || element.contains(document.activeElement)
        setAwayHeight(needed ? null : entry.boundingClientRect.height)
      },
      { root: scrollerOf(element), rootMargin: `${MARGIN_PX}px` },
    )
    observer.observe(element)
    return () => observer.disconnect()
  }, [])
  return (
    <div ref={box} style={{ height: awayHeight ?? undefined }}>
      {awayHeight === null && children()}
    </div>
  )
}

interface WindowedProps {
  count: number
  rowHeight: number
  /** How many rows come and go together. */
  batch?: number
  /** Must give each row a key. */
  row(index: number): ReactNode
}

function Span(props: Omit<WindowedProps, 'count'> & { start: number; end: number }) {
  const { start, end, rowHeight, batch = 16, row } = props
  if (end - start <= batch) return Array.from({ length: end - start }, (_, offset) => row(start + offset))
  let size = batch
  while (size * PARTS < end - start) size *= PARTS
  return Array.from({ length: Math.ceil((end - start) / size) }, (_, part) => {
    const from = start + part * size
    const to = Math.min(from + size, end)
    return (
      <WhenNear key={from} estimate={(to - from) * rowHeight} eager={from < batch * 3}>
        {() => <Span {...props} start={from} end={to} />}
      </WhenNear>
    )
  })
}

/** Rows of any height, of which only those near the screen exist. It has no scroll bar of its own. */
export function Windowed({ count, batch = 16, ...rest }: WindowedProps) {
  // A short list is drawn whole, so that the browser's own search finds all of it.
  return <Span {...rest} start={0} end={count} batch={count <= batch * 8 ? count : batch} />
}
