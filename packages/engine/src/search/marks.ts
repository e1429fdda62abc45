import { lineage } from '@anabranch/conversation'
import { AnabranchError, headline, type MarkStep, type StepId, type StepRecord } from '@anabranch/core'
import { type Records, resolveStep } from '@anabranch/graph'

function descendsFrom({ history }: Records, step: StepId, ancestor: StepId): boolean {
  for (const { record } of lineage(history.at(step))) if (record.id === ancestor) return true
  return false
}

/** A name picks one step out of a history, so an alias must not repeat one. */
function checkUnique(records: Records, { id, run }: StepRecord, alias: string): void {
  const clashes = records.store.marks
    .stepsCalled(run, alias)
    .some((other) => other !== id && (descendsFrom(records, id, other) || descendsFrom(records, other, id)))
  if (!clashes) return
  throw new AnabranchError('name-taken', `Another step in this history is called "${headline(alias)}".`, {
    hint: 'Choose another name.',
    kind: 'conflict',
  })
}

/** Renames or bookmarks a step, beside its record, which never changes. */
export function markStep(records: Records, given: string, change: MarkStep): StepRecord {
  const { marks } = records.store
  const step = resolveStep(records, given)
  const mark = marks.find(step.run, step.id)
  const alias = change.alias === undefined ? mark?.alias : (change.alias ?? undefined)
  if (change.alias) checkUnique(records, step, change.alias)
  marks.set(step.run, step.id, { alias, bookmarked: change.bookmarked ?? mark?.bookmarked })
  // Clients are not told of a deleted branch's steps one by one, though its forks still show them.
  if (records.store.branches.find(step.branch)?.hidden) records.store.events.changed('graph', step.run)
  return step
}
