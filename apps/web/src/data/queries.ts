import type { CallInput, CallOutput } from '@anabranch/client'
import type { Routes, Topic } from '@anabranch/core'
import {
  keepPreviousData,
  QueryClient,
  queryOptions,
  skipToken,
  type UseQueryOptions,
  useQuery,
} from '@tanstack/react-query'
import { client } from './client.ts'

/**
 * The first part of every query key. A topic's queries load again on its `changed` event, `fixed`
 * ones never do, and `fresh` ones do whenever they come on screen.
 */
type Freshness = Topic | 'fixed' | 'fresh'

// The server is on this machine, so the browser's idea of being offline does not apply.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, networkMode: 'always', refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
})

/** Options for `useQuery`, `useQueries` or `fetchQuery`. With a null input, the query waits. */
export function apiQuery<Key extends keyof Routes>(
  freshness: Freshness,
  key: Key,
  input: CallInput<Key> | null,
) {
  const call = client.call as (key: Key, input: unknown) => Promise<CallOutput<Key>>
  return queryOptions({
    queryKey: [freshness, key, input] as readonly unknown[],
    queryFn: input === null ? skipToken : ({ signal }) => call(key, { ...input, signal }),
    ...(freshness === 'fresh' && { staleTime: 0, gcTime: 0 }),
  })
}

interface ApiOptions<Output> extends Pick<UseQueryOptions<Output>, 'refetchInterval' | 'gcTime'> {
  /** Shows the last answer while the next one loads. */
  keepPrevious?: boolean
  /** What the answer depends on beside the input. A new value loads it again. */
  version?: unknown
}

/** `useApi('runs', 'GET /runs', {})`. */
export function useApi<Key extends keyof Routes>(
  freshness: Freshness,
  key: Key,
  input: CallInput<Key> | null,
  { keepPrevious, version, ...options }: ApiOptions<CallOutput<Key>> = {},
) {
  const query = apiQuery(freshness, key, input)
  return useQuery({
    ...query,
    ...options,
    queryKey: version === undefined ? query.queryKey : [...query.queryKey, version],
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  })
}

/** Loads again what is on screen, and forgets the rest, which a later patch would otherwise pass off as current. */
export async function refresh(freshness: Freshness): Promise<void> {
  const queryKey = [freshness]
  queryClient.removeQueries({ queryKey, predicate: (query) => query.getObserversCount() === 0 })
  // A first load that is under way may have been answered before the change.
  await queryClient.cancelQueries({ queryKey, type: 'active' })
  await queryClient.invalidateQueries({ queryKey })
}
