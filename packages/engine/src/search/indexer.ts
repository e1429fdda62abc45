import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises'
import type { SearchPlace } from '@anabranch/store'
import type { SearchDeps } from './search.ts'
import { searchableParts } from './step-text.ts'
import { toIndexed } from './words.ts'

const BATCH_STEPS = 50
const BATCH_CHARACTERS = 128_000
const IDLE_MS = 5000
const IMPORT_POLL_MS = 250

/** One short transaction, and one more for each further part of a long text. */
async function indexBatch({ store, closing }: SearchDeps, places: readonly SearchPlace[]): Promise<void> {
  const batch: (SearchPlace & { text: string })[] = []
  let size = 0
  for (const place of places) {
    const step = store.steps.find(place.step)
    const [first, ...further] = step ? await searchableParts(store, step) : []
    for (const [index, read] of further.entries()) {
      await nextTurn(undefined, { signal: closing })
      store.search.add([{ ...place, part: index + 1, text: toIndexed(read()) }])
    }
    const text = toIndexed(first?.() ?? '')
    batch.push({ ...place, text })
    size += text.length
    if (size > BATCH_CHARACTERS) break
  }
  store.search.add(batch)
}

async function indexAll(deps: SearchDeps): Promise<void> {
  for (;;) {
    await nextTurn(undefined, { signal: deps.closing })
    // An import's steps may yet be taken back, and indexing beside it would double its time.
    while (deps.store.imports.isImporting()) await delay(IMPORT_POLL_MS, undefined, { signal: deps.closing })
    const places = deps.store.search.unindexed(BATCH_STEPS)
    if (places.length === 0) return
    await indexBatch(deps, places)
  }
}

export type Indexer = ReturnType<typeof createIndexer>

/** Indexes in the background, so that a search has little left to wait for. Appending never waits for it. */
export function createIndexer(deps: SearchDeps) {
  let running: Promise<void> | undefined
  /** Resolves once every recorded step is indexed. */
  const catchUp = () =>
    (running ??= indexAll(deps).finally(() => {
      running = undefined
    }))
  // What fails here is tried again by the next search, which reports it.
  const timer = setInterval(() => catchUp().catch(() => {}), IDLE_MS).unref()
  return { catchUp, close: () => clearInterval(timer) }
}
