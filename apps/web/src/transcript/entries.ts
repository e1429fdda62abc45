import type { Step, StepId, TranscriptEntry } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { client } from '../data/client.ts'
import { queryClient } from '../data/queries.ts'
import { currentGraph } from '../state/open-run.ts'

const PAGE_STEPS = 40

const keyOf = (step: StepId) => ['fixed', 'transcript-entry', step]

interface Wish {
  step: Step
  signal: AbortSignal
  resolve(entry: TranscriptEntry): void
  reject(error: unknown): void
}

const wishes = new Set<Wish>()

/** How many steps, going back from this one, have yet to be loaded. */
function missingRun(last: Step): number {
  const steps = currentGraph()?.steps
  let count = 1
  let id = last.parent
  while (id && count < PAGE_STEPS && !queryClient.getQueryData(keyOf(id))) {
    count++
    id = steps?.get(id)?.parent ?? null
  }
  return count
}

async function loadPage(wish: Wish, limit: number): Promise<void> {
  try {
    const { entries } = await client.call('GET /steps/:step/transcript', {
      params: { step: wish.step.id },
      query: { limit },
    })
    for (const entry of entries) {
      queryClient.setQueryData(keyOf(entry.step), entry)
      for (const each of wishes) if (each.step.id === entry.step && wishes.delete(each)) each.resolve(entry)
    }
  } catch (error) {
    // The fault may lie in another step of the page.
    if (limit > 1) return loadPage(wish, 1)
    wish.reject(error)
  }
  wishes.delete(wish)
}

let loading = false

/** Rows ask one by one; a page that ends with the deepest of them answers its neighbours too. */
async function grantWishes(): Promise<void> {
  loading = true
  await Promise.resolve()
  while (wishes.size > 0) {
    const deepest = [...wishes].reduce((a, b) => (b.step.depth > a.step.depth ? b : a))
    if (deepest.signal.aborted) wishes.delete(deepest)
    else await loadPage(deepest, missingRun(deepest.step))
  }
  loading = false
}

/** What a step said. Steps never change, so branches that share one share its entry. */
export function useEntry(step: Step) {
  return useQuery({
    queryKey: keyOf(step.id),
    queryFn: ({ signal }) =>
      new Promise<TranscriptEntry>((resolve, reject) => {
        wishes.add({ step, signal, resolve, reject })
        if (!loading) void grantWishes()
      }),
  })
}
