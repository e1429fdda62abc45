import type { Branch, BranchId, Run, Step, StepId } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { graphQuery } from '../data/graph.ts'
import { queryClient } from '../data/queries.ts'
import { inNumberOrder, type RunGraph } from '../data/run-graph.ts'
import { useView } from './view.ts'

/** A part of the open run. The component renders again only when that part's identity changes. */
export function useGraphPart<Part>(select: (graph: RunGraph) => Part): Part | undefined {
  const run = useView((view) => view.run)
  return useQuery({ ...graphQuery(run), select, retryOnMount: false }).data
}

/** The whole open run. It changes with every step, so prefer the narrower hooks. */
export const useGraph = (): RunGraph | undefined => useGraphPart((graph) => graph)

export const useRun = (): Run | undefined => useGraphPart((graph) => graph.run)

export const useBranch = (id: BranchId | null | undefined): Branch | undefined =>
  useGraphPart((graph) => (id ? graph.branches.get(id) : undefined))

export const useStep = (id: StepId | null | undefined): Step | undefined =>
  useGraphPart((graph) => (id ? graph.steps.get(id) : undefined))

/** The open run right now, for event handlers. */
export function currentGraph(): RunGraph | undefined {
  return queryClient.getQueryData(graphQuery(useView.getState().run).queryKey)
}

/** The branches that have a lane. */
export const shownBranches = () =>
  inNumberOrder(currentGraph()?.branches.values() ?? []).filter((branch) => !branch.archived)

/** Every branch of the open run, archived ones too, by number. */
export const useBranches = () => inNumberOrder(useGraphPart((graph) => graph.branches)?.values() ?? [])
