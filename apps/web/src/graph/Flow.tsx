import { type Edge, ReactFlow, useReactFlow, useViewportStore } from '@xyflow/react'
import { type MouseEvent, memo, useCallback, useMemo, useState } from 'react'
import { lazily } from '../ui/lazily.tsx'
import { extentAt, HOME, roughZoom, stopFollowing, useCamera } from './camera.ts'
import { columnAt, FAR_ZOOM, MAX_ZOOM, MIN_ZOOM, ROW_HEIGHT } from './geometry.ts'
import { goTo } from './graph-commands.ts'
import { Lines } from './Lines.tsx'
import { positionAt } from './navigation.ts'
import { FoldNode, StepNode } from './StepNode.tsx'
import type { Scene } from './scene.ts'
import { TipCard } from './TipCard.tsx'
import { useCardRange, useVisibleNodes } from './visible-nodes.ts'

const SceneCanvas = lazily('SceneCanvas', () => import('./SceneCanvas.tsx'))

const sameData = (a: { data: unknown }, b: { data: unknown }) => a.data === b.data
const NODE_TYPES = {
  step: memo(StepNode, sameData),
  fold: memo(FoldNode, sameData),
  tip: memo(TipCard, sameData),
}

// Lines are drawn by lane, not by step, so React Flow is given none.
const NO_EDGES: Edge[] = []

/** The record cannot be edited, and selection and keys are the explorer's own. */
const CAMERA_ONLY = {
  nodesDraggable: false,
  nodesConnectable: false,
  nodesFocusable: false,
  elementsSelectable: false,
  disableKeyboardA11y: true,
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: null,
  panActivationKeyCode: null,
  zoomOnDoubleClick: false,
  panOnScroll: true,
  panOnScrollSpeed: 1,
  paneDragThreshold: 4,
  attributionPosition: 'bottom-left',
} as const

export function Flow({ scene, onSettle }: { scene: Scene; onSettle(): void }) {
  const flow = useReactFlow()
  const camera = useCamera()
  const range = useCardRange(scene.layout.lanes)
  const far = useViewportStore((frame) => frame.transform[2] < FAR_ZOOM)
  const nodes = useVisibleNodes(scene, range, far)
  const zoom = useViewportStore((frame) => roughZoom(frame.transform[2]))
  const extent = useMemo(() => extentAt(zoom), [zoom])
  const [moving, setMoving] = useState(false)

  const onMoveStart = useCallback((gesture: unknown) => {
    // The camera's own moves come with no event.
    if (!gesture) return
    stopFollowing()
    setMoving(true)
  }, [])

  const onMoveEnd = useCallback(() => {
    setMoving(false)
    onSettle()
  }, [onSettle])

  function zoomInOn({ clientX, clientY }: MouseEvent) {
    const { x, y } = flow.screenToFlowPosition({ x: clientX, y: clientY })
    const lane = scene.layout.lanes[columnAt(scene.layout.lanes, x)] ?? scene.layout.lanes.at(-1)
    if (lane) goTo(positionAt(lane, Math.floor(y / ROW_HEIGHT)), camera)
  }

  return (
    <ReactFlow
      {...CAMERA_ONLY}
      aria-label="Steps. Arrow keys move between steps and lanes."
      data-moving={moving}
      nodes={nodes}
      edges={NO_EDGES}
      nodeTypes={NODE_TYPES}
      defaultViewport={HOME}
      translateExtent={extent}
      minZoom={MIN_ZOOM}
      maxZoom={MAX_ZOOM}
      onMoveStart={onMoveStart}
      onMoveEnd={onMoveEnd}
      onPaneClick={far ? zoomInOn : undefined}
    >
      {range && !far ? <Lines scene={scene} cards={range} /> : <FarView scene={scene} />}
    </ReactFlow>
  )
}

function FarView({ scene }: { scene: Scene }) {
  return <SceneCanvas scene={scene} frame={useViewportStore()} />
}
