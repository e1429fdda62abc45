import { setTimeout as delay } from 'node:timers/promises'
import { pace } from '@anabranch/concurrency'
import type { MarkStep, RunId, Search, SearchHit, SearchResult, StepId, StepRecord } from '@anabranch/core'
import { folded } from '@anabranch/core'
import { type Needs, type Records, resolveRun, runOf, viewStep } from '@anabranch/graph'
import type { SearchPlace } from '@anabranch/store'
import { createIndexer, type Indexer } from './indexer.ts'
import { markStep } from './marks.ts'
import { searchableParts } from './step-text.ts'
import { excerptOf, phrasesOf, toTerm } from './words.ts'

/** After a large import, a search answers from what is indexed so far. */
const PATIENCE_MS = 1000
const PAGE = 100

type Candidate = Pick<SearchPlace, 'step' | 'part'>

function* candidates({ store }: Records, phrases: string[], run: RunId | null): Generator<Candidate> {
  const words = phrases.map((phrase) => folded(phrase.replaceAll('"', '')))
  for (const mark of store.marks.aliases()) {
    const inScope = run === null || mark.run === run
    if (inScope && words.every((word) => folded(mark.alias).includes(word)))
      yield { step: mark.step, part: 0 }
  }
  const terms = phrases.map(toTerm)
  let after: SearchPlace | undefined
  do {
    const page = store.search.find(terms, { run, after, limit: PAGE })
    yield* page
    after = page[PAGE - 1]
  } while (after)
}

async function hitAt(
  records: Records,
  step: StepRecord,
  part: number,
  phrases: string[],
): Promise<SearchHit> {
  const { id, title } = runOf(records, step.run)
  const branch = records.store.branches.find(step.branch)
  const view = viewStep(records, step)
  const parts = await searchableParts(records.store, step)
  return {
    run: { id, title },
    branch:
      branch && !branch.hidden ? { id: branch.id, label: branch.label, archived: branch.archived } : null,
    step: view,
    excerpt: excerptOf(parts[part]?.() ?? '', phrases),
  }
}

/** Tells whether a step is in its run's graph, and so neither undone nor deleted. */
function shownTest({ store }: Records): (step: StepRecord) => boolean {
  const shown = new Map<RunId, ReadonlySet<StepId>>()
  return ({ id, run }) => {
    if (store.runs.find(run)?.hidden !== false) return false
    const steps = shown.get(run) ?? store.search.shownSteps(run)
    shown.set(run, steps)
    return steps.has(id)
  }
}

async function find(records: Records, indexer: Indexer, { q, run, limit }: Search): Promise<SearchResult> {
  const scope = run === undefined ? null : resolveRun(records, run).id
  const phrases = phrasesOf(q)
  if (phrases.length === 0) return { hits: [], truncated: false, indexing: false }
  const indexing = await Promise.race([
    indexer.catchUp().then(() => false),
    delay(PATIENCE_MS, true, { ref: false }),
  ])

  const hits = new Map<StepId, SearchHit>()
  const isShown = shownTest(records)
  for (const { step: id, part } of candidates(records, phrases, scope)) {
    await pace()
    const step = records.store.steps.find(id)
    if (!step || hits.has(id) || !isShown(step)) continue
    if (hits.size === limit) return { hits: [...hits.values()], truncated: true, indexing }
    hits.set(id, await hitAt(records, step, part, phrases))
  }
  return { hits: [...hits.values()], truncated: false, indexing }
}

export type SearchDeps = Needs<'closing'>

/** Finds steps by their text, and by the names that people gave them. */
export function createSearch(deps: SearchDeps) {
  const indexer = createIndexer(deps)
  return {
    ...indexer,
    find: (query: Search) => find(deps, indexer, query),
    mark: (step: string, change: MarkStep) => markStep(deps, step, change),
  }
}
