import type { RunId } from '@anabranch/core'
import { useEffect, useState } from 'react'
import { useApi } from '../data/queries.ts'

const PAUSE_MS = 100

/** Searches once typing pauses, and again for as long as the server is still indexing. */
export function useSearch(typed: string, run: RunId | null) {
  const wanted = typed.trim()
  const [q, setQ] = useState(wanted)
  useEffect(() => {
    const timer = setTimeout(setQ, PAUSE_MS, wanted)
    return () => clearTimeout(timer)
  }, [wanted])

  const input = q ? { query: { q, run: run ?? undefined } } : null
  const { data, error, isPlaceholderData } = useApi('fresh', 'GET /search', input, {
    keepPrevious: true,
    refetchInterval: (query) => (query.state.data?.indexing ? PAUSE_MS : false),
  })
  if (!wanted) return { result: undefined, error: null, waiting: false }
  return { result: data, error, waiting: !error && (q !== wanted || !data || isPlaceholderData) }
}
