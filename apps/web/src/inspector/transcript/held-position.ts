import { type ComponentProps, type RefObject, useLayoutEffect, useRef, useState } from 'react'

export type Position = 'start' | 'step' | 'end'

const NEAR_END_PX = 32

interface Layout {
  opensAt: Position
  selectedTop: number
  height: number
  /** More may come, so scrolling to the end takes hold of it again. */
  live: boolean
}

/** Keeps a list where it opened while its rows load and grow, until the reader takes over. */
export function useHeldPosition(
  scroller: RefObject<HTMLElement | null>,
  { opensAt, selectedTop, height, live }: Layout,
) {
  const [held, setHeld] = useState(opensAt === 'start' ? null : opensAt)
  const lastTop = useRef(0)
  const target = held && (held === 'end' ? height : selectedTop)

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
      if (moved > 0 && atEnd && live) setHeld('end')
      else if (moved < 0 ? !atEnd : moved > 0 && held === 'step') setHeld(null)
    },
    onWheel: ({ deltaY, currentTarget }) => deltaY < 0 && currentTarget.scrollTop > 0 && setHeld(null),
    // What a click unfolds must not push the clicked row away.
    onClickCapture: ({ target }) =>
      target instanceof Element && target.closest('[aria-expanded]') && setHeld(null),
  }
  return { free: held === null, toEnd: () => setHeld('end'), handlers }
}
