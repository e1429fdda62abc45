import { useEffect, useRef, useState } from 'react'

const REDRAW_MS = 50
const REDRAW_WHILE_TYPING_MS = 400

let lastInputAt = -Infinity
addEventListener('input', () => {
  lastInputAt = performance.now()
})

/** A value that changes with every word, passed on only so often, and less often while the user types. */
export function usePaced<Value>(value: Value): Value {
  const [shown, setShown] = useState(value)
  const shownAt = useRef(0)
  useEffect(() => {
    const now = performance.now()
    const interval = now - lastInputAt < REDRAW_WHILE_TYPING_MS ? REDRAW_WHILE_TYPING_MS : REDRAW_MS
    const show = () => {
      shownAt.current = performance.now()
      setShown(value)
    }
    const wait = shownAt.current + interval - now
    if (wait <= 0) return show()
    const timer = setTimeout(show, wait)
    return () => clearTimeout(timer)
  }, [value])
  return shown
}
