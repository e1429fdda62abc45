import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises'
import type { SearchPlace } from '@anabranch/store'
import { type Engine, perEngine } from '../engine.ts'
import { searchableParts } from './step-text.ts'
import { toIndexed } from './words.ts'

const BATCH_STEPS = 50
const BATCH_CHARACTERS = 128_000
const IDLE_MS = 5000
const IMPORT_POLL_MS = 250

const stateOf = perEngine(() => ({ running: undefined as Promise<void> | undefined }))

/** One short transaction, and one more for each further part of a long text. */
async function indexBatch({ store, closing }: Engine, places: readonly SearchPlace[]): Promise<void> {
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

async function indexAll(engine: Engine): Promise<void> {
  for (;;) {
    await nextTurn(undefined, { signal: engine.closing })
    // An import's steps may yet be taken back, and indexing beside it would double its time.
    while (engine.store.archive.isImporting())
      await delay(IMPORT_POLL_MS, undefined, { signal: engine.closing })
    const places = engine.store.search.unindexed(BATCH_STEPS)
    if (places.length === 0) return
    await indexBatch(engine, places)
  }
}

/** Resolves once every recorded step is indexed. Appending never waits for this. */
export function catchUp(engine: Engine): Promise<void> {
  const state = stateOf(engine)
  state.running ??= indexAll(engine).finally(() => {
    state.running = undefined
  })
  return state.running
}

/** Indexes in the background, so that a search has little left to wait for. */
export function keepIndexing(engine: Engine): void {
  // What fails here is tried again by the next search, which reports it.
  const timer = setInterval(() => catchUp(engine).catch(() => {}), IDLE_MS).unref()
  engine.closing.addEventListener('abort', () => clearInterval(timer))
}
