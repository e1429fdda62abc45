import type { BranchId, RunId, Step } from '@anabranch/core'
import type { Viewport } from '@xyflow/react'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { RunGraph } from '../data/run-graph.ts'
import type { Folding } from './folding.ts'

interface Kept {
  /** Each run's lanes, as Tidy left them. */
  order: Record<RunId, readonly BranchId[]>
  /** When each run's newest step that was on screen was recorded. */
  seen: Record<RunId, number>
}

const KEY = 'anabranch.runs'

/** What this browser remembers of each run. */
export const useKept = create<Kept>()(persist((): Kept => ({ order: {}, seen: {} }), { name: KEY }))

addEventListener('storage', (event) => {
  if (event.key === KEY) void useKept.persist.rehydrate()
})

export function keepOrder(run: RunId, order: readonly BranchId[]): void {
  useKept.setState((kept) => ({ order: { ...kept.order, [run]: order } }))
}

export function latestStepTime(graph: RunGraph): number {
  let latest = 0
  for (const step of graph.steps.values()) latest = Math.max(latest, step.createdAt)
  return latest
}

export function markSeen(graph: RunGraph): void {
  useKept.setState((kept) => ({ seen: { ...kept.seen, [graph.run.id]: latestStepTime(graph) } }))
}

/** Steps recorded after `since` and by `until` came while the user was away. */
export type Away = { since: number; until: number } | null

/** Lasts from opening a run to opening another, so it outlives a look at the comparison. */
interface Visit {
  run: RunId | null
  folding: Folding
  away: Away
  follow: boolean
}

export const useVisit = create<Visit>(() => ({
  run: null,
  folding: { until: 0, byHand: new Map() },
  away: null,
  follow: false,
}))

export function beginVisit(graph: RunGraph): void {
  const until = latestStepTime(graph)
  const since = useKept.getState().seen[graph.run.id] ?? until
  useVisit.setState({
    run: graph.run.id,
    folding: { until, byHand: new Map() },
    away: since < until ? { since, until } : null,
    follow: false,
  })
}

export const isNew = (step: Step, away: Away) =>
  away !== null && step.createdAt > away.since && step.createdAt <= away.until

export function setFolded(steps: readonly Step[], folded: boolean): void {
  const { folding } = useVisit.getState()
  const byHand = new Map(folding.byHand)
  for (const step of steps) byHand.set(step.id, folded)
  useVisit.setState({ folding: { ...folding, byHand } })
}

/** Folds every long stretch that was recorded by `until`, and opens the rest. */
export const foldUntil = (until: number) => useVisit.setState({ folding: { until, byHand: new Map() } })

const viewportKey = (run: RunId) => `anabranch.viewport.${run}`

/** The camera belongs to the tab, and survives its reload. */
export const saveViewport = (run: RunId, viewport: Viewport) =>
  sessionStorage.setItem(viewportKey(run), JSON.stringify(viewport))

export const savedViewport = (run: RunId): Viewport | null =>
  JSON.parse(sessionStorage.getItem(viewportKey(run)) ?? 'null')
