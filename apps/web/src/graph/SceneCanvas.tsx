import { useLayoutEffect, useMemo, useRef } from 'react'
import { useShownTheme } from '../state/preferences.ts'
import type { Frame } from './geometry.ts'
import { COLOURS, type Palette, paintScene } from './paint.ts'
import type { Scene } from './scene.ts'

/** A canvas cannot read a colour that depends on the theme, so an element resolves each one. */
function readPalette(_theme: string): Palette {
  const probe = document.body.appendChild(document.createElement('i'))
  const colours = COLOURS.map((name) => {
    probe.style.color = `var(--color-${name})`
    return [name, getComputedStyle(probe).color]
  })
  probe.remove()
  return Object.fromEntries(colours)
}

interface SceneCanvasProps {
  scene: Scene
  frame: Frame
  scaleY?: number
}

export function SceneCanvas({ scene, frame, scaleY }: SceneCanvasProps) {
  const canvas = useRef<HTMLCanvasElement>(null)
  const theme = useShownTheme()
  const palette = useMemo(() => readPalette(theme), [theme])
  const { width, height } = frame
  const scale = devicePixelRatio

  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d')
    if (!context) return
    context.setTransform(scale, 0, 0, scale, 0, 0)
    context.clearRect(0, 0, frame.width, frame.height)
    paintScene(context, scene, frame, palette, scaleY)
  }, [scene, frame, palette, scaleY])

  return (
    <canvas
      ref={canvas}
      width={Math.round(width * scale)}
      height={Math.round(height * scale)}
      style={{ width, height }}
      className="pointer-events-none absolute top-0 left-0"
    />
  )
}
