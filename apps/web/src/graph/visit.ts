import type { RunId, Step } from '@anabranch/core'
import { create } from 'zustand'
import type { RunGraph } from '../data/run-graph.ts'
import type { Folding } from './folding.ts'
import { latestStepTime, useSavedViews } from './saved-view.ts'

/** Steps recorded after `since` and by `until` came while the user was away. */
export type AwayPeriod = { since: number; until: number } | null

/** Lasts from opening a run to opening another, so it is kept while the comparison replaces the graph. */
interface Visit {
  run: RunId | null
  folding: Folding
  away: AwayPeriod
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
  const since = useSavedViews.getState().seen[graph.run.id] ?? until
  useVisit.setState({
    run: graph.run.id,
    folding: { until, byHand: new Map() },
    away: since < until ? { since, until } : null,
    follow: false,
  })
}

export const isNew = (step: Step, away: AwayPeriod) =>
  away !== null && step.createdAt > away.since && step.createdAt <= away.until

export function setFolded(steps: readonly Step[], folded: boolean): void {
  const { folding } = useVisit.getState()
  const byHand = new Map(folding.byHand)
  for (const step of steps) byHand.set(step.id, folded)
  useVisit.setState({ folding: { ...folding, byHand } })
}

/** Folds every long stretch that was recorded by `until`, and opens the rest. */
export const foldUntil = (until: number) => useVisit.setState({ folding: { until, byHand: new Map() } })
