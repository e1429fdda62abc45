import { needsYou } from '@anabranch/core'
import { useViewportStore } from '@xyflow/react'
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from 'lucide-react'
import { useShallow } from 'zustand/react/shallow'
import { selectBranch } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { StateIcon, stateOf } from '../ui/status.tsx'
import { type Cell, type Frame, NODE_HEIGHT, topOf } from './geometry.ts'
import type { Layout } from './layout.ts'

const ARROWS = { left: ArrowLeft, above: ArrowUp, below: ArrowDown, right: ArrowRight }

/** The side that a tip card lies beyond, unless its heading is in view. */
function sideOf(tip: Cell, { transform: [x, y, zoom], width, height }: Frame): keyof typeof ARROWS | null {
  const middle = (tip.left + tip.width / 2) * zoom + x
  const heading = (topOf(tip) + NODE_HEIGHT) * zoom + y
  if (middle < 0) return 'left'
  if (middle > width) return 'right'
  if (heading < 0) return 'above'
  return heading > height ? 'below' : null
}

/** Points to the tips that need the user and are off screen: one marker for each side. */
export function OffScreenMarkers({ layout }: { layout: Layout }) {
  const waiting = layout.lanes.filter((lane) => needsYou(lane.branch))
  const sides = useViewportStore(
    useShallow((frame) => waiting.map((lane) => (frame.width > 0 ? sideOf(lane.tip, frame) : null))),
  )
  return Object.entries(ARROWS).map(([side, Arrow]) => {
    const [first, ...rest] = waiting.filter((_, index) => sides[index] === side).map((lane) => lane.branch)
    if (!first) return null
    const more = rest.length > 0 ? ` and ${rest.length} more` : ''
    return (
      <Button
        key={side}
        aria-label={`${first.label}${more}: needs you, ${side}`}
        onClick={() => selectBranch(first.id, { reveal: true })}
        className="pointer-events-auto animate-appear border-attention text-attention"
      >
        <StateIcon state={stateOf(first)} silent />
        <span className="max-w-32 truncate">{first.label}</span>
        {rest.length > 0 && `+${rest.length}`}
        <Arrow />
      </Button>
    )
  })
}
