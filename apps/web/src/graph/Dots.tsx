import { useViewportStore } from '@xyflow/react'
import { ROW_HEIGHT } from './geometry.ts'

const GAP = ROW_HEIGHT / 2

/** The dotted background. It is drawn once and then only translated, so that a pan repaints nothing. */
export function Dots() {
  const x = useViewportStore((frame) => Math.round(frame.transform[0]) % GAP)
  const y = useViewportStore((frame) => Math.round(frame.transform[1]) % GAP)
  return (
    <div
      className="pointer-events-none absolute bg-[radial-gradient(var(--color-line)_0.75px,transparent_1.1px)] will-change-transform"
      style={{ inset: -GAP, backgroundSize: `${GAP}px ${GAP}px`, transform: `translate(${x}px, ${y}px)` }}
    />
  )
}
