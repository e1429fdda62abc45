import type { BranchId, RunId, StepId, Topic } from '@anabranch/core'
import type { Database } from './database.ts'

/** An event only names its subject, which keeps it to a few bytes. */
export type NewEvent =
  | { type: 'run'; run: RunId; subject: null }
  | { type: 'branch'; run: RunId; subject: BranchId }
  | { type: 'step'; run: RunId; subject: StepId }
  | { type: 'changed'; run: RunId | null; subject: Topic }

export type StoredEvent = NewEvent & { seq: number }

export type EventTable = ReturnType<typeof eventTable>

/** Only the latest event about a branch or a run is ever sent, so those just before it need not be kept. */
const LOOK_BACK = 8

export function eventTable(db: Database) {
  const insert = db.prepare('INSERT INTO events (type, run, subject) VALUES (?, ?, ?)')
  const dropRepeated = db.prepare(
    `DELETE FROM events WHERE seq >= ? - ${LOOK_BACK} AND seq < ? AND type = ? AND run IS ? AND subject IS ?`,
  )
  const since = db.prepare<[number], StoredEvent>('SELECT * FROM events WHERE seq > ? ORDER BY seq')
  const latest = db.prepare<[], number | null>('SELECT max(seq) FROM events').pluck()
  let onAdd = () => {}

  function add({ type, run, subject }: NewEvent) {
    const seq = insert.run(type, run, subject).lastInsertRowid
    if (type === 'branch' || type === 'run') dropRepeated.run(seq, seq, type, run, subject)
    onAdd()
  }

  return {
    /** Call it in the transaction that makes the change. */
    add,
    changed: (topic: Topic, run: RunId | null) => add({ type: 'changed', run, subject: topic }),
    since: (seq: number) => since.all(seq),
    latest: () => latest.get() ?? 0,
    /** The listener runs before the commit, so it must only schedule its reading. */
    listen(listener: () => void) {
      onAdd = listener
    },
  }
}
