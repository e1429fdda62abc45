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
  /** From the first step to this one. */
  path(step: StepId): LoadedStep[]
  settings(hash: Hash): Frozen<Settings>
  /** Lets the memory go once no other history needs it. */
  forget(step: StepId): void
}

export function createHistory(store: Store): History {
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

  function link(record: StepRecord, parent: LoadedStep | null): LoadedStep {
    let content: Frozen<StepContent> | undefined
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

  function at(id: StepId): LoadedStep {
    const unloaded: StepRecord[] = []
    let step: LoadedStep | null = null
    for (let next: StepId | null = id; next && !step; next = unloaded.at(-1)?.parent ?? null) {
      step = loaded.get(next)?.deref() ?? null
      if (!step) unloaded.push(store.steps.get(next))
    }
    const head = unloaded.reduceRight((parent, record) => link(record, parent), step) as LoadedStep
    recent.set(id, head)
    return head
  }

  return {
    at,
    path: (id) => [...lineage(at(id))].reverse(),
    settings: (hash) => settings.memo(hash),
    forget: (id) => void recent.delete(id),
  }
}

/** The step, its parent, and so on back to the first. */
export function* lineage<Step extends { readonly parent: Step | null }>(head: Step): Generator<Step> {
  for (let step: Step | null = head; step; step = step.parent) yield step
}
