import type { CheckOutcome, RunId, StepId, StepRecord } from '@anabranch/core'
import { fromJson, toJson } from './columns.ts'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'

type StepKey = Pick<StepRecord, 'run' | 'id'>

export function checkTable(db: Database, events: EventTable) {
  const transaction = transactionsOf(db)
  const insert = db.prepare('INSERT INTO checks (run, step, outcome) VALUES (?, ?, ?)')
  const ofStep = db
    .prepare<[string, string], string>(
      'SELECT outcome FROM checks WHERE run = ? AND step = ? ORDER BY id DESC',
    )
    .pluck()
  const ofRun = db.prepare<[string], { step: StepId; outcome: string }>(
    'SELECT step, outcome FROM checks WHERE run = ? ORDER BY id',
  )

  /** Oldest first. */
  const all = (run: RunId) =>
    ofRun.all(run).map((row) => ({ step: row.step, outcome: fromJson<CheckOutcome>(row.outcome) }))

  return {
    ofRun: all,
    add(step: StepKey, outcome: CheckOutcome) {
      transaction(() => {
        insert.run(step.run, step.id, toJson(outcome))
        events.add({ type: 'step', run: step.run, subject: step.id })
      })
    },
    /** Newest first. */
    ofStep: (step: StepKey) =>
      ofStep.all(step.run, step.id).map((outcome) => fromJson<CheckOutcome>(outcome)),
    /** Each step's, newest first. */
    byStep(run: RunId) {
      const outcomes = new Map<StepId, CheckOutcome[]>()
      for (const { step, outcome } of all(run)) outcomes.set(step, [outcome, ...(outcomes.get(step) ?? [])])
      return outcomes
    },
  }
}
