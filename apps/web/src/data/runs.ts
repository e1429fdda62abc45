import type { DurableEvent, Run } from '@anabranch/core'
import { queryOptions } from '@tanstack/react-query'
import { client } from './client.ts'
import { streamTried } from './connection.ts'
import { queryClient, refresh } from './queries.ts'

export const runsQuery = queryOptions({
  queryKey: ['runs', 'all'],
  // Events keep the list current, so it loads only once the stream has started and none can be missed.
  queryFn: ({ signal }) => streamTried().then(() => client.call('GET /runs', { signal })),
})

export function patchRuns(events: readonly DurableEvent[]): void {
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
