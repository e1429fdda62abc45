import { watchEvents } from '@anabranch/client'
import type { AnabranchError, DurableEvent, LiveEvent, ServerEvent, Topic } from '@anabranch/core'
import { applyLiveEvents } from './activity.ts'
import { inBatches } from './batches.ts'
import { client, shareToken } from './client.ts'
import { useConnection } from './connection.ts'
import { patchGraphs } from './graph.ts'
import { queryClient, refresh } from './queries.ts'
import { patchRuns } from './runs.ts'

const TOPICS: Record<Topic, true> = {
  runs: true,
  graph: true,
  merges: true,
  operations: true,
  checks: true,
  models: true,
  hosts: true,
}

const isDurable = (event: ServerEvent): event is DurableEvent => event.type !== 'ready' && 'seq' in event
const isLive = (event: ServerEvent): event is LiveEvent => !isDurable(event)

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
  void refresh('merges')
  void queryClient.refetchQueries({ type: 'active', predicate: (query) => query.state.status === 'error' })
}

/**
 * A browser opens only six connections to one server, so six tabs' streams would block every request.
 * Of the hidden tabs, one keeps its stream, for notifications. The others catch up when they are shown.
 */
function keepStreamOpen(watch: (signal: AbortSignal) => Promise<void>): void {
  let current: AbortController | undefined
  function restart() {
    current?.abort()
    current = new AbortController()
    const { signal } = current
    if (!document.hidden) return void watch(signal)
    navigator.locks
      .request('anabranch.hidden-stream', { signal }, () => watch(signal))
      .catch((error: unknown) => signal.aborted || reportError(error))
  }
  restart()
  document.addEventListener('visibilitychange', restart)
}

/** Follows the server's one event stream for the life of the tab. */
export function followServer(): void {
  const enqueue = inBatches(applyEvents)
  let after: number | undefined

  function onEvent(event: ServerEvent): void {
    if (event.type === 'ready') onReady(after !== undefined)
    if (event.type === 'reset') reloadEverything()
    if ('seq' in event) after = event.seq
    enqueue(event)
  }

  const onLost = ({ kind }: AnabranchError) =>
    useConnection.setState(kind === 'unauthorized' ? 'stale' : 'lost', true)
  keepStreamOpen((signal) => watchEvents(client.address, { after, signal, onEvent, onLost }))
}
