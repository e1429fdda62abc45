import type { DurableEvent, RunId } from '@anabranch/core'
import { queryOptions, skipToken } from '@tanstack/react-query'
import { client } from './client.ts'
import { streamTried } from './connection.ts'
import { queryClient } from './queries.ts'
import { indexGraph, patchGraph, type RunGraph } from './run-graph.ts'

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
