import { clsx } from 'clsx'
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import { Button } from '../ui/Button.tsx'

/** Shows the first lines of a tall cell, so that one long answer does not push the rest of the table away. */
export function Clamped({ height, children }: { height: number; children: ReactNode }) {
  const content = useRef<HTMLDivElement>(null)
  const [tall, setTall] = useState(false)
  const [open, setOpen] = useState(false)
  useLayoutEffect(() => {
    const element = content.current
    if (!element) return
    const observer = new ResizeObserver(() => setTall(element.offsetHeight > height))
    observer.observe(element)
    return () => observer.disconnect()
  }, [height])
  return (
    <>
      <div
        style={{ maxHeight: open ? undefined : height }}
        className={clsx('overflow-clip', tall && !open && 'mask-b-from-[calc(100%-2rem)]')}
      >
        <div ref={content}>{children}</div>
      </div>
      {tall && (
        <Button variant="link" className="mt-1 text-sm" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Show less' : 'Show all'}
        </Button>
      )}
    </>
  )
}
