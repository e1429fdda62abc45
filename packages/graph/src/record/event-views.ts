import type { DurableEvent, RunId } from '@anabranch/core'
import type { StoredEvent } from '@anabranch/store'
import type { Records } from './records.ts'
import { viewBranch, viewRun, viewStep } from './views.ts'

/**
 * Fills stored events with their subjects as they are now. Of several about one branch or run only
 * the last is kept, which also puts a branch after the step that is its head.
 */
export function viewEvents(records: Records, events: readonly StoredEvent[]): DurableEvent[] {
  const keyOf = (event: StoredEvent) => `${event.type} ${event.run} ${event.subject}`
  const last = new Map(events.map((event) => [keyOf(event), event]))
  const visible = new Map<RunId, boolean>()
  const isVisible = (run: RunId) => {
    if (!visible.has(run)) visible.set(run, records.store.runs.find(run)?.hidden === false)
    return visible.get(run)
  }
  return events.flatMap((event) => {
    // A step must reach clients before its children, so its first event is not dropped for a later one.
    if (event.type !== 'step' && last.get(keyOf(event)) !== event) return []
    if (event.type !== 'changed' && !isVisible(event.run)) return []
    return viewEvent(records, event) ?? []
  })
}

function viewEvent(records: Records, event: StoredEvent): DurableEvent | undefined {
  const { runs, branches, steps } = records.store
  const { seq, run } = event
  switch (event.type) {
    case 'changed':
      return { seq, run, type: 'changed', topic: event.subject }
    case 'run': {
      const record = runs.find(event.run)
      return record && { seq, run, type: 'run', value: viewRun(records, record) }
    }
    case 'branch': {
      const record = branches.find(event.subject)
      return record && !record.hidden
        ? { seq, run, type: 'branch', value: viewBranch(records, record) }
        : undefined
    }
    case 'step': {
      const record = steps.find(event.subject)
      if (!record || branches.find(record.branch)?.hidden) return undefined
      return { seq, run, type: 'step', value: viewStep(records, record) }
    }
  }
}
