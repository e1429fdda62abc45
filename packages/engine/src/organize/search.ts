import { setTimeout as delay } from 'node:timers/promises'
import type { RunId, Search, SearchHit, SearchResult, StepId, StepRecord } from '@anabranch/core'
import type { SearchPlace } from '@anabranch/store'
import { pace } from '@anabranch/workspace'
import type { Engine } from '../engine.ts'
import { resolveRun, runOf } from '../record/resolve.ts'
import { viewStep } from '../views/views.ts'
import { catchUp } from './indexer.ts'
import { searchableParts } from './step-text.ts'
import { excerptOf, phrasesOf, toTerm } from './words.ts'

/** After a large import, a search answers from what is indexed so far. */
const PATIENCE_MS = 1000
const PAGE = 100

type Candidate = Pick<SearchPlace, 'step' | 'part'>

function* candidates({ store }: Engine, phrases: string[], run: RunId | null): Generator<Candidate> {
  const words = phrases.map((phrase) => phrase.replaceAll('"', '').toLowerCase())
  for (const mark of store.marks.aliases()) {
    const inScope = run === null || mark.run === run
    if (inScope && words.every((word) => mark.alias.toLowerCase().includes(word)))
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

async function hitAt(engine: Engine, step: StepRecord, part: number, phrases: string[]): Promise<SearchHit> {
  const { id, title } = runOf(engine, step.run)
  const branch = engine.store.branches.find(step.branch)
  const view = viewStep(engine, step)
  const parts = await searchableParts(engine.store, step)
  return {
    run: { id, title },
    branch:
      branch && !branch.hidden ? { id: branch.id, label: branch.label, archived: branch.archived } : null,
    step: view,
    excerpt: excerptOf(parts[part]?.() ?? '', phrases),
  }
}

/** Tells whether a step is in its run's graph, and so neither undone nor deleted. */
function shownTest({ store }: Engine): (step: StepRecord) => boolean {
  const shown = new Map<RunId, ReadonlySet<StepId>>()
  return ({ id, run }) => {
    if (store.runs.find(run)?.hidden !== false) return false
    const steps = shown.get(run) ?? store.search.shownSteps(run)
    shown.set(run, steps)
    return steps.has(id)
  }
}

export async function search(engine: Engine, { q, run, limit }: Search): Promise<SearchResult> {
  const scope = run === undefined ? null : resolveRun(engine, run).id
  const phrases = phrasesOf(q)
  if (phrases.length === 0) return { hits: [], truncated: false, indexing: false }
  const indexing = await Promise.race([
    catchUp(engine).then(() => false),
    delay(PATIENCE_MS, true, { ref: false }),
  ])

  const hits = new Map<StepId, SearchHit>()
  const isShown = shownTest(engine)
  for (const { step: id, part } of candidates(engine, phrases, scope)) {
    await pace()
    const step = engine.store.steps.find(id)
    if (!step || hits.has(id) || !isShown(step)) continue
    if (hits.size === limit) return { hits: [...hits.values()], truncated: true, indexing }
    hits.set(id, await hitAt(engine, step, part, phrases))
  }
  return { hits: [...hits.values()], truncated: false, indexing }
}
