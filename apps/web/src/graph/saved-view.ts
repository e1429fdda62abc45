import type { BranchId, RunId } from '@anabranch/core'
import type { RunGraph } from '../data/run-graph.ts'
import { createShared } from '../state/shared-store.ts'

interface SavedViews {
  /** Each run's lanes, as Tidy left them. */
  order: Record<RunId, readonly BranchId[]>
  /** Each run's wide lane, where the user chose one, or none. */
  wide: Record<RunId, BranchId | null>
  /** When each run's newest step that was on screen was recorded. */
  seen: Record<RunId, number>
}

/** What this browser remembers of each run. */
export const useSavedViews = createShared<SavedViews>('anabranch.runs', { order: {}, wide: {}, seen: {} })

export function saveLaneOrder(run: RunId, order: readonly BranchId[]): void {
  useSavedViews.setState((saved) => ({ order: { ...saved.order, [run]: order } }))
}

export function saveWideLane(run: RunId, branch: BranchId | null): void {
  useSavedViews.setState((saved) => ({ wide: { ...saved.wide, [run]: branch } }))
}

export function latestStepTime(graph: RunGraph): number {
  let latest = 0
  for (const step of graph.steps.values()) latest = Math.max(latest, step.createdAt)
  return latest
}

export function markSeen(graph: RunGraph): void {
  useSavedViews.setState((saved) => ({ seen: { ...saved.seen, [graph.run.id]: latestStepTime(graph) } }))
}
