import type { RunId } from '@anabranch/core'
import { type Edge, ReactFlow, useReactFlow, useViewportStore } from '@xyflow/react'
import { type MouseEvent, memo, useCallback, useMemo, useState } from 'react'
import { extentAt, HOME, roughZoom, stopFollowing, useCamera } from './camera.ts'
import { Dots } from './Dots.tsx'
import { columnAt, FAR_ZOOM, MAX_ZOOM, MIN_ZOOM, ROW_HEIGHT } from './geometry.ts'
import { goTo } from './graph-commands.ts'
import { Lines } from './Lines.tsx'
import { placeAt } from './navigation.ts'
import { SceneCanvas } from './SceneCanvas.tsx'
import { FoldNode, StepNode } from './StepNode.tsx'
import { savedViewport, saveViewport } from './saved-view.ts'
import type { Scene } from './scene.ts'
import { TipCard } from './TipCard.tsx'
import { useCardRange, useVisibleNodes } from './visible-nodes.ts'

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

export function Flow({ run, scene }: { run: RunId; scene: Scene }) {
  const flow = useReactFlow()
  const camera = useCamera()
  const range = useCardRange()
  const far = useViewportStore((frame) => frame.transform[2] < FAR_ZOOM)
  const nodes = useVisibleNodes(scene, range, far)
  const zoom = useViewportStore((frame) => roughZoom(frame.transform[2]))
  const extent = useMemo(() => extentAt(zoom), [zoom])
  const [viewport] = useState(() => savedViewport(run) ?? HOME)
  const [moving, setMoving] = useState(false)

  const onMoveStart = useCallback((gesture: unknown) => {
    // The camera's own moves come with no event.
    if (!gesture) return
    stopFollowing()
    setMoving(true)
  }, [])

  const onMoveEnd = useCallback(() => {
    setMoving(false)
    saveViewport(run, flow.getViewport())
  }, [run, flow])

  function zoomInOn({ clientX, clientY }: MouseEvent) {
    const { x, y } = flow.screenToFlowPosition({ x: clientX, y: clientY })
    const lane = scene.layout.lanes[Math.max(0, columnAt(x))] ?? scene.layout.lanes.at(-1)
    if (lane) goTo(placeAt(lane, Math.floor(y / ROW_HEIGHT)), camera)
  }

  return (
    <ReactFlow
      {...CAMERA_ONLY}
      aria-label="Steps. Arrow keys move between steps and lanes."
      data-moving={moving}
      nodes={nodes}
      edges={NO_EDGES}
      nodeTypes={NODE_TYPES}
      defaultViewport={viewport}
      translateExtent={extent}
      minZoom={MIN_ZOOM}
      maxZoom={MAX_ZOOM}
      onMoveStart={onMoveStart}
      onMoveEnd={onMoveEnd}
      onPaneClick={far ? zoomInOn : undefined}
    >
      {!far && <Dots />}
      {range && !far ? <Lines scene={scene} cards={range} /> : <FarView scene={scene} />}
    </ReactFlow>
  )
}

function FarView({ scene }: { scene: Scene }) {
  return <SceneCanvas scene={scene} frame={useViewportStore()} />
}
