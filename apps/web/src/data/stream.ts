import { watchEvents } from '@anabranch/client'
import type { AnabranchError, DurableEvent, LiveEvent, Run, ServerEvent, Topic } from '@anabranch/core'
import { queryOptions } from '@tanstack/react-query'
import { applyLiveEvents } from './activity.ts'
import { client, shareToken } from './client.ts'
import { streamTried, useConnection } from './connection.ts'
import { patchGraphs } from './graph.ts'
import { queryClient, refresh } from './queries.ts'

// A timer, since animation frames stop in a hidden tab, whose title must still count.
// Twenty batches a second read as smooth text, and leave most frames free for typing.
const BATCH_MS = 50

const TOPICS: Record<Topic, true> = {
  runs: true,
  graph: true,
  merges: true,
  operations: true,
  checks: true,
  models: true,
}

export const runsQuery = queryOptions({
  queryKey: ['runs', 'all'],
  // Like a graph, the list is kept up by events, so none may fall between it and the stream.
  queryFn: ({ signal }) => streamTried().then(() => client.call('GET /runs', { signal })),
})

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

function onReady(everReady: boolean): void {
  shareToken()
  const before = useConnection.getState()
  useConnection.setState('live', true)
  if (before === 'connecting' || before === 'live') return
  if (!everReady) reloadEverything()
  // A restarted server may have other keys and another runner, and has none of the old one's check jobs.
  void refresh('models')
  void refresh('checks')
  void queryClient.refetchQueries({ type: 'active', predicate: (query) => query.state.status === 'error' })
}

/**
 * A browser opens only six connections to one server, so six tabs' streams would block every request.
 * Of the hidden tabs, one keeps its stream, for notifications. The others catch up when they are shown.
 */
function whileNeeded(watch: (signal: AbortSignal) => Promise<void>): void {
  let turn: AbortController | undefined
  function takeTurn() {
    turn?.abort()
    turn = new AbortController()
    const { signal } = turn
    if (!document.hidden) return void watch(signal)
    navigator.locks
      .request('anabranch.hidden-stream', { signal }, () => watch(signal))
      .catch((error: unknown) => signal.aborted || reportError(error))
  }
  takeTurn()
  document.addEventListener('visibilitychange', takeTurn)
}

/** Follows the server's one event stream for the life of the tab. */
export function followServer(): void {
  let batch: ServerEvent[] = []
  let after: number | undefined

  function onEvent(event: ServerEvent): void {
    if (event.type === 'ready') onReady(after !== undefined)
    if (event.type === 'reset') reloadEverything()
    if ('seq' in event) after = event.seq
    if (batch.push(event) > 1) return
    setTimeout(() => {
      const events = batch
      batch = []
      applyEvents(events)
    }, BATCH_MS)
  }

  const onLost = ({ kind }: AnabranchError) =>
    useConnection.setState(kind === 'unauthorized' ? 'stale' : 'lost', true)
  whileNeeded((signal) => watchEvents(client.address, { after, signal, onEvent, onLost }))
}
