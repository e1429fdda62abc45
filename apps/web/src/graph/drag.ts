import type { Branch } from '@anabranch/core'
import type { PointerEvent as ReactPointerEvent } from 'react'
import { create } from 'zustand'
import { idsOf } from '../data/run-graph.ts'
import { markedBranches } from '../state/marks.ts'
import { openMergeReview } from '../state/merge-review.ts'
import { showToast } from '../ui/toasts.ts'

interface Drag {
  /** Empty while nothing is dragged. */
  sources: readonly Branch[]
  pointer: { x: number; y: number }
}

/** A move of fewer pixels counts as a click. */
const THRESHOLD = 5
const IDLE: Drag = { sources: [], pointer: { x: 0, y: 0 } }

export const useDrag = create<Drag>(() => IDLE)

let laneAt: (pointer: Drag['pointer']) => Branch | null = () => null

/** The graph on screen says how to find the lane under a pointer. */
export function locateLanesWith(locate: typeof laneAt): void {
  laneAt = locate
}

function drop({ sources, pointer }: Drag): void {
  const target = laneAt(pointer)
  const others = sources.filter((source) => source.id !== target?.id)
  if (target && others.length > 0) openMergeReview({ target: target.id, sources: idsOf(others) })
  else showToast('Nothing was merged.', { hint: 'Drop the card on the lane of another branch.' })
}

/** Follows a press on a tip card. A marked card brings the other marked ones along. */
export function beginDrag(press: ReactPointerEvent, branch: Branch): void {
  if (press.button !== 0) return
  const marked = markedBranches()
  const sources = marked.some((each) => each.id === branch.id) ? marked : [branch]
  const listening = new AbortController()
  const options = { signal: listening.signal, capture: true }
  const isDragging = () => useDrag.getState().sources.length > 0

  function end() {
    listening.abort()
    useDrag.setState(IDLE)
  }

  function onMove({ clientX: x, clientY: y }: PointerEvent) {
    if (isDragging() || Math.hypot(x - press.clientX, y - press.clientY) > THRESHOLD) {
      useDrag.setState({ sources, pointer: { x, y } })
    }
  }

  function onRelease() {
    if (isDragging()) drop(useDrag.getState())
    end()
  }

  function onKey(event: KeyboardEvent) {
    if (event.key !== 'Escape') return
    event.preventDefault()
    end()
  }

  addEventListener('pointermove', onMove, options)
  addEventListener('pointerup', onRelease, options)
  addEventListener('pointercancel', end, options)
  addEventListener('keydown', onKey, options)
}
