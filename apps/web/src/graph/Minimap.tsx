import { useViewportStore } from '@xyflow/react'
import { type PointerEvent, useMemo } from 'react'
import { stopFollowing, useCamera } from './camera.ts'
import { type Frame, ROW_HEIGHT } from './geometry.ts'
import { SceneCanvas } from './SceneCanvas.tsx'
import type { Scene } from './scene.ts'

const WIDTH = 208
const HEIGHT = 132
const PADDING = 8
/** A small graph is not blown up to fill the map. */
const LARGEST_SCALE = 0.12

export function Minimap({ scene }: { scene: Scene }) {
  const camera = useCamera()
  const across = Math.min(LARGEST_SCALE, (WIDTH - 2 * PADDING) / scene.layout.width)
  const down = Math.min(LARGEST_SCALE, (HEIGHT - 2 * PADDING) / (scene.layout.rows * ROW_HEIGHT))
  const frame = useMemo(
    (): Frame => ({ transform: [PADDING, PADDING, across], width: WIDTH, height: HEIGHT }),
    [across],
  )

  function lookAt(event: PointerEvent<HTMLElement>) {
    if (event.buttons !== 1) return
    const box = event.currentTarget.getBoundingClientRect()
    event.currentTarget.setPointerCapture(event.pointerId)
    stopFollowing()
    camera.centre([(event.clientX - box.left - PADDING) / across, (event.clientY - box.top - PADDING) / down])
  }

  return (
    <div
      role="img"
      aria-label="Minimap"
      onPointerDown={lookAt}
      onPointerMove={lookAt}
      style={{ width: WIDTH, height: HEIGHT }}
      className="relative box-content cursor-pointer touch-none overflow-hidden rounded-md border bg-surface"
    >
      <SceneCanvas scene={scene} frame={frame} scaleY={down / across} />
      <VisibleArea across={across} down={down} />
    </div>
  )
}

function VisibleArea({ across, down }: { across: number; down: number }) {
  const { transform, width, height } = useViewportStore()
  const [x, y, zoom] = transform
  return (
    <div
      className="absolute min-h-1 min-w-1 rounded-xs border border-accent bg-accent/8"
      style={{
        left: PADDING - (x / zoom) * across,
        top: PADDING - (y / zoom) * down,
        width: (width / zoom) * across,
        height: (height / zoom) * down,
      }}
    />
  )
}
