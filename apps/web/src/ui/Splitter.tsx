import type { KeyboardEvent, PointerEvent } from 'react'

const KEY_STEP = 32

interface SplitterProps {
  label: string
  /** Of the panel to its right, which reaches the edge of the window. */
  width: number
  min: number
  max: number
  onChange(width: number): void
}

/** The line between two panels. A drag, the arrow keys, Home and End move it. */
export function Splitter({ label, width, min, max, onChange }: SplitterProps) {
  const resize = (wanted: number) => onChange(Math.round(Math.max(min, Math.min(wanted, max))))

  function onPointerMove({ currentTarget, pointerId, clientX }: PointerEvent) {
    if (currentTarget.hasPointerCapture(pointerId)) resize(innerWidth - clientX - 1)
  }

  function onKeyDown(event: KeyboardEvent) {
    const wanted = { ArrowLeft: width + KEY_STEP, ArrowRight: width - KEY_STEP, Home: min, End: max }[
      event.key
    ]
    if (wanted === undefined) return
    event.preventDefault()
    resize(wanted)
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a rule cannot hold the wider strip that takes the pointer
    <div
      role="separator"
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={min}
      aria-valuemax={max}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault()
        event.currentTarget.setPointerCapture(event.pointerId)
      }}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
      className="relative z-10 w-px shrink-0 cursor-col-resize touch-none bg-line outline-offset-0 transition-colors after:absolute after:-inset-x-1 after:inset-y-0 hover:bg-accent"
    />
  )
}
