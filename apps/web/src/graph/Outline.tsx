import type { Branch, Step } from '@anabranch/core'
import { useViewportStore } from '@xyflow/react'
import { type KeyboardEvent, memo, type PointerEvent, useMemo, useState } from 'react'
import { headOf, historyOf, type RunGraph } from '../data/run-graph.ts'
import { selectStep, useView } from '../state/view.ts'
import { StepIcon } from '../ui/StepIcon.tsx'
import { StepOutcome } from '../ui/StepOutcome.tsx'
import { labelOf } from '../ui/step-work.ts'
import { useCamera } from './camera.ts'
import { isLandmark } from './folding.ts'
import { cellsInFrame, HEADER_HEIGHT, indexAtRow, OUTLINE_WIDTH } from './geometry.ts'
import type { Layout } from './layout.ts'
import { indexAt, kindOf, MARK_KINDS, type Mark, type MarkKind, marksOf } from './outline-marks.ts'
import { StepLabel } from './StepLabel.tsx'
import type { Scene } from './scene.ts'

const PADDING = 12
const WIDEST_PITCH = 10

const STROKES: Record<MarkKind, string> = {
  other: 'stroke-edge/60 stroke-1',
  edit: 'stroke-accent stroke-2',
  passed: 'stroke-done stroke-2',
  failed: 'stroke-failed stroke-2',
  prompt: 'stroke-ink stroke-3',
}

/** The selected branch from its first step to its last, on one screen. It is a slider over the steps. */
export function Outline({ graph, scene, branch }: { graph: RunGraph; scene: Scene; branch: Branch }) {
  const { layout, selection, filter } = scene
  const camera = useCamera()
  const height = useViewportStore((frame) => frame.height) + HEADER_HEIGHT - 2 * PADDING
  const head = headOf(graph, branch)?.id
  const steps = useMemo(
    () =>
      head
        ? historyOf({ steps: graph.steps }, head).filter((step) => !step.detail.silent || isLandmark(step))
        : [],
    [graph.steps, head],
  )
  const pitch = Math.min(WIDEST_PITCH, height / Math.max(1, steps.length - 1))
  const marks = useMemo(() => marksOf(steps, pitch, filter), [steps, pitch, filter])
  const [pointedAt, setPointedAt] = useState<number>()
  const current = steps.findLastIndex((step) => step.depth <= (selection?.step.depth ?? 0))
  const shown = steps[current]
  if (!shown) return null

  function indexUnder({ clientY, currentTarget }: PointerEvent): number {
    const y = clientY - currentTarget.getBoundingClientRect().top - PADDING
    return Math.max(0, Math.min(steps.length - 1, indexAt(marks, y, pitch, filter !== undefined)))
  }

  // A drag passes over folds without opening them, and leaves one entry for Back.
  function onPointer(event: PointerEvent) {
    if (event.type === 'pointerdown' && event.button === 0)
      event.currentTarget.setPointerCapture(event.pointerId)
    const index = indexUnder(event)
    const { id } = steps[index] as Step
    setPointedAt(index)
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return
    if (event.type === 'pointerup') return selectStep(id, { branch: branch.id, reveal: true })
    if (id === useView.getState().step) return
    useView.setState({ step: id, branch: branch.id })
    const node = layout.nodeOf.get(id)
    if (node) camera.showInMiddle(node, layout)
  }

  function onKeyDown(event: KeyboardEvent) {
    const isShown = filter ?? (() => true)
    const isNotable = (step: Step) => isShown(step) && kindOf(step) !== 'other' && kindOf(step) !== 'edit'
    const [before, after] = [steps.slice(0, current), steps.slice(current + 1)]
    const moves: Record<string, Step | undefined> = {
      ArrowUp: before.findLast(isShown),
      ArrowDown: after.find(isShown),
      PageUp: before.findLast(isNotable),
      PageDown: after.find(isNotable),
      Home: steps.find(isShown),
      End: steps.findLast(isShown),
    }
    if (!(event.key in moves)) return
    event.preventDefault()
    const step = moves[event.key]
    if (step) selectStep(step.id, { branch: branch.id, reveal: true, replace: true })
  }

  const pointed = pointedAt === undefined ? undefined : steps[pointedAt]
  return (
    <div
      role="slider"
      aria-label={`Outline of ${branch.label}`}
      aria-orientation="vertical"
      aria-valuemin={1}
      aria-valuemax={steps.at(-1)?.depth}
      aria-valuenow={shown.depth}
      aria-valuetext={`Step ${shown.depth}: ${labelOf(shown)}`}
      tabIndex={0}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerUp={onPointer}
      onPointerLeave={() => setPointedAt(undefined)}
      onKeyDown={onKeyDown}
      className="relative h-full cursor-pointer touch-none -outline-offset-2 select-none"
    >
      <InView steps={steps} layout={layout} pitch={pitch} />
      <Marks marks={marks} />
      <div
        className="absolute inset-x-0 -mt-px h-0.5 bg-accent/35"
        style={{ top: PADDING + current * pitch }}
      >
        <div className="absolute -top-1 right-0 border-y-5 border-r-6 border-y-transparent border-r-accent" />
      </div>
      {pointed && (
        <div
          className="pointer-events-none absolute flex h-7 w-max max-w-[min(28rem,80vw)] -translate-y-1/2 items-center gap-1.75 rounded-md border bg-surface px-2 shadow-float"
          style={{ left: OUTLINE_WIDTH + 4, top: Math.max(16, PADDING + (pointedAt ?? 0) * pitch) }}
        >
          <span className="text-xs text-muted tabular-nums">{pointed.depth}</span>
          <StepIcon step={pointed} className="text-muted" />
          <StepLabel step={pointed} room={44} />
          <span className="flex shrink-0 gap-1 text-xs empty:hidden">
            <StepOutcome step={pointed} compact />
          </span>
        </div>
      )}
    </div>
  )
}

const Marks = memo(({ marks }: { marks: readonly Mark[] }) => (
  <svg aria-hidden="true" className="absolute inset-0 size-full">
    {MARK_KINDS.map((kind) => (
      <path
        key={kind}
        data-marks={kind}
        className={STROKES[kind]}
        shapeRendering="crispEdges"
        d={marks
          .flatMap((mark) => (mark.kind === kind ? `M8 ${PADDING + mark.y}h${mark.length}` : []))
          .join('')}
      />
    ))}
  </svg>
))

/** Frames the steps that the graph has on screen. */
function InView({ steps, layout, pitch }: { steps: readonly Step[]; layout: Layout; pitch: number }) {
  const rows = useMemo(() => steps.map(({ id }) => layout.nodeOf.get(id) ?? { row: 0 }), [steps, layout])
  const first = useViewportStore((frame) => indexAtRow(rows, cellsInFrame([], frame).top))
  const end = useViewportStore((frame) => indexAtRow(rows, cellsInFrame([], frame).bottom + 1))
  return (
    <div
      className="absolute inset-x-0.75 rounded border border-accent bg-accent/7 will-change-transform"
      style={{
        transform: `translateY(${Math.round(PADDING + Math.min(first, steps.length - 1) * pitch - 5)}px)`,
        height: Math.round(Math.max(0, end - first - 1) * pitch + 10),
      }}
    />
  )
}
