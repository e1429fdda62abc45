import {
  type Frozen,
  freeze,
  type Hash,
  type Settings,
  type StepContent,
  type StepId,
  type StepRecord,
} from '@anabranch/core'
import type { Store } from '@anabranch/store'
import { LRUCache } from 'lru-cache'

/** A checked, frozen step. Every branch that has it in its history shares this one object. */
export interface LoadedStep {
  readonly record: StepRecord
  readonly parent: LoadedStep | null
  /** Read on first use. */
  content(): Frozen<StepContent>
}

export interface History {
  at(step: StepId): LoadedStep
  /** Takes in a step that was just recorded with this content, so that neither is read back. */
  adopt(step: StepRecord, json: string): LoadedStep
  /** From the first step to this one. */
  path(step: StepId): LoadedStep[]
  /** The steps that have followed this one on its own branch. */
  after(step: StepRecord): LoadedStep[]
  settings(hash: Hash): Frozen<Settings>
  /** Lets the memory go once no other history needs it. */
  forget(step: StepId): void
}

export function createHistory(store: Pick<Store, 'steps' | 'branches' | 'objects'>): History {
  // A step stays in memory while a recently used one descends from it.
  const loaded = new Map<StepId, WeakRef<LoadedStep>>()
  const recent = new LRUCache<StepId, LoadedStep>({ max: 512, ttl: 10 * 60_000, ttlAutopurge: true })
  const collected = new FinalizationRegistry<StepId>((id) => {
    if (!loaded.get(id)?.deref()) loaded.delete(id)
  })
  const settings = new LRUCache<Hash, Frozen<Settings>>({
    max: 64,
    memoMethod: (hash) => freeze(store.objects.readJson<Settings>(hash)),
  })

  function link(record: StepRecord, parent: LoadedStep | null, content?: Frozen<StepContent>): LoadedStep {
    freeze(record)
    const step = Object.freeze({
      record,
      parent,
      content: () => (content ??= freeze(store.objects.readJson<StepContent>(record.content))),
    })
    loaded.set(record.id, new WeakRef(step))
    collected.register(step, record.id)
    return step
  }

  const inMemory = (id: StepId | null) => (id && loaded.get(id)?.deref()) ?? null

  function at(id: StepId): LoadedStep {
    const unloaded: StepRecord[] = []
    let step = inMemory(id)
    for (const record of step ? [] : store.steps.ancestry(id)) {
      unloaded.push(record)
      step = inMemory(record.parent)
      if (step) break
    }
    const head = unloaded.reduceRight((parent, record) => link(record, parent), step) as LoadedStep
    recent.set(id, head)
    return head
  }

  const path = (id: StepId) => [...lineage(at(id))].reverse()

  return {
    at,
    path,
    adopt(record, json) {
      // Copies, since they get frozen, and must be just what a later read would give.
      const step = link(
        JSON.parse(JSON.stringify(record)),
        record.parent && at(record.parent),
        freeze(JSON.parse(json)),
      )
      recent.set(record.id, step)
      return step
    },
    after({ id, branch }) {
      const steps = path(store.branches.find(branch)?.head ?? id)
      const index = steps.findIndex(({ record }) => record.id === id)
      return index < 0 ? [] : steps.slice(index + 1)
    },
    settings: (hash) => settings.memo(hash),
    forget: (id) => void recent.delete(id),
  }
}

/** The step, its parent, and so on back to the first. */
export function* lineage<Step extends { readonly parent: Step | null }>(head: Step): Generator<Step> {
  for (let step: Step | null = head; step; step = step.parent) yield step
}
