import { watchEvents } from '@anabranch/client'
import type { DurableEvent, LiveEvent, Run, ServerEvent, Topic } from '@anabranch/core'
import { applyLiveEvents } from './activity.ts'
import { client } from './client.ts'
import { useConnection } from './connection.ts'
import { patchGraphs } from './graph.ts'
import { apiQuery, queryClient, refresh } from './queries.ts'

// A timer, since animation frames stop in a hidden tab, whose title must still count.
const BATCH_MS = 16

const TOPICS: Record<Topic, true> = {
  runs: true,
  graph: true,
  merges: true,
  operations: true,
  checks: true,
  models: true,
  folder: true,
}

export const runsQuery = apiQuery('runs', 'GET /runs', {})

const isDurable = (event: ServerEvent): event is DurableEvent => event.type !== 'ready' && 'seq' in event
const isLive = (event: ServerEvent): event is LiveEvent => !isDurable(event)

function patchRuns(events: readonly DurableEvent[]): void {
  const changed = new Map<string, Run>()
  for (const event of events) if (event.type === 'run') changed.set(event.value.id, event.value)
  if (changed.size === 0) return
  // The answer on its way may be older than these events.
  if (queryClient.isFetching(runsQuery) > 0) return void refresh('runs')
  queryClient.setQueryData(runsQuery.queryKey, (runs) => {
    if (!runs) return undefined
    const others = runs.filter((run) => !changed.has(run.id))
    return [...changed.values(), ...others].sort((a, b) => b.updatedAt - a.updatedAt)
  })
}

function applyEvents(events: readonly ServerEvent[]): void {
  const durable = events.filter(isDurable)
  patchGraphs(durable)
  patchRuns(durable)
  applyLiveEvents(events.filter(isLive))
  const topics = new Set(durable.flatMap((event) => (event.type === 'changed' ? [event.topic] : [])))
  for (const topic of topics) void refresh(topic)
}

function reloadEverything(): void {
  for (const topic of Object.keys(TOPICS) as Topic[]) void refresh(topic)
}

/** Follows the server's one event stream for the life of the tab. */
export function followServer(): void {
  let batch: ServerEvent[] = []
  let everReady = false

  function onReady(): void {
    const wasLost = useConnection.getState() !== 'connecting'
    useConnection.setState('live', true)
    if (wasLost && !everReady) reloadEverything()
    everReady = true
    if (!wasLost) return
    // A restarted server may have other keys and another runner.
    void refresh('models')
    void queryClient.refetchQueries({ type: 'active', predicate: (query) => query.state.status === 'error' })
  }

  void watchEvents(client.address, {
    signal: new AbortController().signal,
    onLost: (error) => useConnection.setState(error.kind === 'unauthorized' ? 'stale' : 'lost', true),
    onEvent(event) {
      if (event.type === 'ready') onReady()
      if (event.type === 'reset') reloadEverything()
      if (batch.push(event) > 1) return
      setTimeout(() => {
        const events = batch
        batch = []
        applyEvents(events)
      }, BATCH_MS)
    },
  })
}
