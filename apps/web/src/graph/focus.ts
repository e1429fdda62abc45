import type { BranchId } from '@anabranch/core'
import type { Selection } from '../state/selection.ts'
import { type Cell, ROW_HEIGHT } from './geometry.ts'
import type { Layout } from './layout.ts'

export const GRAPH_ID = 'graph'

/** A tip card's height as drawn, or a guess while it is off screen. */
export const tipHeight = (branch: BranchId) =>
  document.querySelector<HTMLElement>(`[data-tip="${CSS.escape(branch)}"]`)?.offsetHeight ?? 4 * ROW_HEIGHT

export function selectedCell(layout: Layout, selection: Selection | undefined): Cell | undefined {
  if (!selection) return undefined
  return selection.following
    ? layout.laneOf.get(selection.branch.id)?.tip
    : layout.nodeOf.get(selection.step.id)
}

/** Arrows belong to the graph unless the focus is in some other part of the page. */
export function graphHasKeys(): boolean {
  const focused = document.activeElement
  return focused === document.body || Boolean(focused?.closest(`#${GRAPH_ID}`))
}

const FRAMES_TO_WAIT = 30

/** Moves the focus to the selected node, which is drawn only once the camera has reached it. */
export function focusSelected(framesLeft = FRAMES_TO_WAIT): void {
  requestAnimationFrame(() => {
    if (!graphHasKeys() || document.activeElement?.role === 'slider') return
    const node = document.querySelector<HTMLElement>(`#${GRAPH_ID} [aria-current=step]`)
    node?.focus({ preventScroll: true })
    if (document.activeElement !== node && framesLeft > 0) focusSelected(framesLeft - 1)
  })
}
