import type { BranchId, RunId, Step, StepId } from '@anabranch/core'
import { create } from 'zustand'
import type { RunGraph } from '../data/run-graph.ts'
import { setStepFilter } from '../state/step-filter.ts'
import type { Folding } from './folding.ts'
import { latestStepTime, useSavedViews } from './saved-view.ts'
import { longestLane } from './widths.ts'

/** Steps recorded after `since` and by `until` came while the user was away. */
export type AwayPeriod = { since: number; until: number } | null

/** Lasts from opening a run to opening another, so it is kept while the comparison replaces the graph. */
interface Visit {
  run: RunId | null
  folding: Folding
  /** The step whose fold was just opened or closed, which stays under the pointer. */
  held: StepId | null
  /** Lanes created by this time share the width. Later ones start narrow. */
  sharedUntil: number
  /** The wide lane, unless the user has chosen. */
  longest: BranchId | null
  away: AwayPeriod
  follow: boolean
  /** The camera has made its first move, to the selection that the run opened with. */
  arrived: boolean
}

export const useVisit = create<Visit>(() => ({
  run: null,
  folding: { until: 0, byHand: new Map() },
  held: null,
  sharedUntil: 0,
  longest: null,
  away: null,
  follow: false,
  arrived: false,
}))

export function beginVisit(graph: RunGraph): void {
  const until = latestStepTime(graph)
  const since = useSavedViews.getState().seen[graph.run.id] ?? until
  useVisit.setState({
    run: graph.run.id,
    folding: { until, byHand: new Map() },
    away: since < until ? { since, until } : null,
    follow: false,
    arrived: false,
  })
  shareWidth(graph)
  setStepFilter({ kind: 'all' })
}

/** Shares the width anew, among all the lanes that there are now. */
export function shareWidth(graph: RunGraph): void {
  const sharedUntil = [...graph.branches.values()].reduce(
    (last, { createdAt }) => Math.max(last, createdAt),
    0,
  )
  useVisit.setState({ sharedUntil, longest: longestLane(graph) })
}

export const isNew = (step: Step, away: AwayPeriod) =>
  away !== null && step.createdAt > away.since && step.createdAt <= away.until

export function setFolded(steps: readonly Step[], folded: boolean): void {
  const { folding } = useVisit.getState()
  const byHand = new Map(folding.byHand)
  for (const step of steps) byHand.set(step.id, folded)
  useVisit.setState({ folding: { ...folding, byHand }, held: steps[0]?.id ?? null })
}

/** Folds every long stretch that was recorded by `until`, and opens the rest. */
export const foldUntil = (until: number) => useVisit.setState({ folding: { until, byHand: new Map() } })
