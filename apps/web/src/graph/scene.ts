import type { Branch, BranchId, Step } from '@anabranch/core'
import { useMemo } from 'react'
import type { RunGraph } from '../data/run-graph.ts'
import { usePreferences } from '../state/preferences.ts'
import { type Selection, useSelection } from '../state/selection.ts'
import { type Edge, edgesOf } from './edges.ts'
import { useFilter } from './filter.ts'
import { selectedCell } from './focus.ts'
import type { Cell } from './geometry.ts'
import { ancestryOf, type Layout, layOut, mergedInto } from './layout.ts'
import { useSavedViews } from './saved-view.ts'
import { useVisit } from './visit.ts'

/** All that the graph's layers draw from. */
export interface Scene {
  readonly layout: Layout
  readonly edges: readonly Edge[]
  readonly mergedInto: ReadonlyMap<BranchId, Branch>
  readonly filter: ((step: Step) => boolean) | undefined
  readonly wide: BranchId | null
  readonly selection: Selection | undefined
  readonly selected: Cell | undefined
  readonly ancestry: ReadonlyMap<number, number>
}

const CREATION_ORDER: readonly BranchId[] = []

/** `room` is the width that the lanes share. */
export function useScene(graph: RunGraph, room: number): Scene {
  const { run, steps, branches } = graph
  const filter = useFilter(graph)
  const longest = useVisit((visit) => visit.longest)
  const chosen = useSavedViews((saved) => saved.wide[run.id])
  const wide = chosen === undefined ? longest : chosen
  const until = useVisit((visit) => visit.sharedUntil)
  const order = useSavedViews((saved) => saved.order[run.id] ?? CREATION_ORDER)
  const folding = useVisit((visit) => visit.folding)
  const showCalls = usePreferences((preferences) => preferences.showCalls)
  const { step, branch, following = true } = useSelection() ?? {}

  const drawing = useMemo(() => {
    const layout = layOut(
      { steps, branches },
      { order, folding, showCalls, filter, sharing: { room, wide, until } },
    )
    return { layout, filter, wide, edges: edgesOf(layout), mergedInto: mergedInto(layout) }
  }, [steps, branches, order, folding, showCalls, filter, room, wide, until])

  return useMemo(() => {
    const selection = step && branch && { step, branch, following }
    const selected = selectedCell(drawing.layout, selection)
    return { ...drawing, selection, selected, ancestry: ancestryOf(drawing.layout, selected) }
  }, [drawing, step, branch, following])
}
