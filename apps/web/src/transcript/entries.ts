import type { Step, StepId, TranscriptEntry } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import pLimit from 'p-limit'
import { client } from '../data/client.ts'
import { queryClient } from '../data/queries.ts'
import { currentGraph } from '../state/open-run.ts'

const PAGE_STEPS = 40

const keyOf = (step: StepId) => ['fixed', 'transcript-entry', step]
const cached = (step: StepId) => queryClient.getQueryData<TranscriptEntry>(keyOf(step))

const oneAtATime = pLimit(1)
/** The rows on screen for which no page has been requested yet. */
const waiting = new Set<Step>()

/** How many steps, going back from this one, have yet to be loaded. */
function countMissing(last: Step): number {
  const steps = currentGraph()?.steps
  let count = 1
  for (let id = last.parent; id && count < PAGE_STEPS && !cached(id); id = steps?.get(id)?.parent ?? null)
    count++
  return count
}

async function loadPage({ id }: Step, limit: number) {
  const { entries } = await client.call('GET /steps/:step/transcript', {
    params: { step: id },
    query: { limit },
  })
  for (const entry of entries) queryClient.setQueryData(keyOf(entry.step), entry)
  return entries.at(-1)
}

async function loadEntry(step: Step, signal: AbortSignal) {
  // A page ends with its step, so that of the deepest row answers the rows above it too.
  while (waiting.has(step) && !cached(step.id)) {
    const deepest = [...waiting].reduce((a, b) => (b.depth > a.depth ? b : a))
    waiting.delete(deepest)
    // One damaged step fails its whole page. Each row then loads alone below, and shows its own error.
    if (!cached(deepest.id)) await loadPage(deepest, countMissing(deepest)).catch(() => undefined)
  }
  waiting.delete(step)
  signal.throwIfAborted()
  return cached(step.id) ?? loadPage(step, 1)
}

/** What a step said. Steps never change, so branches that share one share its entry. */
export function useEntry(step: Step) {
  return useQuery({
    queryKey: keyOf(step.id),
    queryFn({ signal }) {
      waiting.add(step)
      signal.addEventListener('abort', () => waiting.delete(step))
      return oneAtATime(loadEntry, step, signal)
    },
  })
}
