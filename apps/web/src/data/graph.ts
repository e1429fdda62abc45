import type { Branch, BranchId, DurableEvent, Run, RunId, Step, StepId } from '@anabranch/core'
import { queryOptions, skipToken, useQuery } from '@tanstack/react-query'
import { useView } from '../app/view.ts'
import { client } from './client.ts'
import { streamTried } from './connection.ts'
import { queryClient } from './queries.ts'
import { indexGraph, inNumberOrder, patchGraph, type RunGraph } from './run-graph.ts'

/** For each graph that is loading, the events that arrived meanwhile. */
const backlogs = new Set<DurableEvent[]>()

async function loadGraph(run: RunId, signal: AbortSignal): Promise<RunGraph> {
  // A graph loaded before the stream starts could miss the events between the two.
  await streamTried()
  const backlog: DurableEvent[] = []
  backlogs.add(backlog)
  try {
    const graph = await client.call('GET /runs/:run/graph', { params: { run }, signal })
    return patchGraph(indexGraph(graph), backlog)
  } finally {
    backlogs.delete(backlog)
  }
}

export const graphQuery = (run: RunId | null) =>
  queryOptions({
    queryKey: ['graph', 'indexed', run],
    queryFn: run === null ? skipToken : ({ signal }) => loadGraph(run, signal),
    structuralSharing: false,
  })

export function patchGraphs(events: readonly DurableEvent[]): void {
  for (const backlog of backlogs) for (const event of events) backlog.push(event)
  for (const run of new Set(events.map((event) => event.run))) {
    queryClient.setQueryData(graphQuery(run).queryKey, (graph) => graph && patchGraph(graph, events))
  }
}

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
