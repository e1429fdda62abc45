import type { BranchId, RunId } from '@anabranch/core'
import type { Viewport } from '@xyflow/react'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { RunGraph } from '../data/run-graph.ts'

interface SavedViews {
  /** Each run's lanes, as Tidy left them. */
  order: Record<RunId, readonly BranchId[]>
  /** When each run's newest step that was on screen was recorded. */
  seen: Record<RunId, number>
}

const KEY = 'anabranch.runs'

/** What this browser remembers of each run. */
export const useSavedViews = create<SavedViews>()(
  persist((): SavedViews => ({ order: {}, seen: {} }), { name: KEY }),
)

addEventListener('storage', (event) => {
  if (event.key === KEY) void useSavedViews.persist.rehydrate()
})

export function saveLaneOrder(run: RunId, order: readonly BranchId[]): void {
  useSavedViews.setState((saved) => ({ order: { ...saved.order, [run]: order } }))
}

export function latestStepTime(graph: RunGraph): number {
  let latest = 0
  for (const step of graph.steps.values()) latest = Math.max(latest, step.createdAt)
  return latest
}

export function markSeen(graph: RunGraph): void {
  useSavedViews.setState((saved) => ({ seen: { ...saved.seen, [graph.run.id]: latestStepTime(graph) } }))
}

const viewportKey = (run: RunId) => `anabranch.viewport.${run}`

/** The camera belongs to the tab, and survives its reload. */
export const saveViewport = (run: RunId, viewport: Viewport) =>
  sessionStorage.setItem(viewportKey(run), JSON.stringify(viewport))

export const savedViewport = (run: RunId): Viewport | null =>
  JSON.parse(sessionStorage.getItem(viewportKey(run)) ?? 'null')
