import { type ComponentProps, type RefObject, useLayoutEffect, useRef, useState } from 'react'

export type Position = 'start' | 'step' | 'end'

const NEAR_END_PX = 32
const EDGE_KEYS: Record<string, Position> = { Home: 'start', End: 'end' }
const UP_KEYS = ['ArrowUp', 'PageUp']

interface ScrollLayout {
  opensAt: Position
  selectedTop: number
  height: number
  /** More may come, so scrolling to the end anchors the list there again. */
  live: boolean
}

/** Keeps a list where it opened while its rows load and grow, until the reader takes over. */
export function useScrollAnchor(
  scroller: RefObject<HTMLElement | null>,
  { opensAt, selectedTop, height, live }: ScrollLayout,
) {
  const [anchor, setAnchor] = useState<Position | null>(opensAt === 'start' ? null : opensAt)
  const lastTop = useRef(0)
  const target = anchor && { start: 0, step: selectedTop, end: height }[anchor]

  useLayoutEffect(() => {
    const box = scroller.current
    if (!box || target === null) return
    const settle = () => {
      box.scrollTop = target
      lastTop.current = box.scrollTop
    }
    settle()
    // The box shrinks when the composer grows, and a target may be out of reach until the content has.
    const observer = new ResizeObserver(settle)
    for (const element of [box, ...box.children]) observer.observe(element)
    return () => observer.disconnect()
  }, [scroller, target])

  const handlers: ComponentProps<'section'> = {
    onScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) {
      const moved = scrollTop - lastTop.current
      const atEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PX
      lastTop.current = scrollTop
      if (moved > 0 && atEnd && live) setAnchor('end')
      else if (moved < 0 ? !atEnd : moved > 0 && anchor !== 'end') setAnchor(null)
    },
    // The browser's smooth scrolling would be cut short by the next row that loads.
    onKeyDown(event) {
      if (event.target instanceof Element && event.target.closest('input, textarea, select')) return
      const edge = EDGE_KEYS[event.key]
      if (edge && !event.shiftKey) {
        event.preventDefault()
        setAnchor(edge)
      } else if (UP_KEYS.includes(event.key) && event.currentTarget.scrollTop > 0) setAnchor(null)
    },
    onWheel: ({ deltaY, currentTarget }) => deltaY < 0 && currentTarget.scrollTop > 0 && setAnchor(null),
    // What a click unfolds must not push the clicked row away.
    onClickCapture: ({ target }) =>
      target instanceof Element && target.closest('[aria-expanded]') && setAnchor(null),
  }
  return { free: anchor === null || anchor === 'start', toEnd: () => setAnchor('end'), handlers }
}
