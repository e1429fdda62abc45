import { useLayoutEffect, useRef } from 'react'
import { Scroller } from './Scroller.tsx'

/** Stays at the end, unless the reader has scrolled away from it. */
export function LiveOutput({ text, label }: { text: string; label: string }) {
  const box = useRef<HTMLElement>(null)
  const following = useRef(true)
  useLayoutEffect(() => {
    if (following.current) box.current?.scrollTo({ top: box.current.scrollHeight })
  })
  return (
    <Scroller
      ref={box}
      label={label}
      className="h-64 bg-canvas px-2.5 py-2"
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < 24
      }}
    >
      <pre className="font-mono text-sm whitespace-pre-wrap wrap-anywhere">{text}</pre>
    </Scroller>
  )
}
