import type { RunId, StepId } from '@anabranch/core'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'

export const MARKS_SCHEMA = `
CREATE TABLE marks (
  run TEXT NOT NULL,
  step TEXT NOT NULL,
  alias TEXT,
  bookmarked INTEGER NOT NULL,
  PRIMARY KEY (run, step)
) STRICT, WITHOUT ROWID;
`

/** What a person adds to a step, which itself never changes. */
export interface Mark {
  alias?: string
  bookmarked?: boolean
}

interface MarkRow {
  step: StepId
  alias: string | null
  bookmarked: number
}

const toMark = (row: MarkRow): Mark => ({ alias: row.alias ?? undefined, bookmarked: row.bookmarked === 1 })

export function markTable(db: Database, events: EventTable) {
  const transaction = transactionsOf(db)
  const upsert = db.prepare('INSERT OR REPLACE INTO marks (run, step, alias, bookmarked) VALUES (?, ?, ?, ?)')
  const select = db.prepare<[string, string], MarkRow>('SELECT * FROM marks WHERE run = ? AND step = ?')
  const ofRun = db.prepare<[string], MarkRow>('SELECT * FROM marks WHERE run = ?')
  const aliases = db.prepare<[], { run: RunId; step: StepId; alias: string }>(
    'SELECT run, step, alias FROM marks WHERE alias NOT NULL',
  )
  const called = db
    .prepare<{ run: RunId; name: string }, StepId>(`
      SELECT id FROM steps WHERE run = @run AND name = @name
      UNION SELECT step FROM marks WHERE run = @run AND alias = @name`)
    .pluck()
  return {
    /** Those of every run. People type them, so they are few. */
    aliases: () => aliases.all(),
    /** The steps that have this name or alias. */
    stepsCalled: (run: RunId, name: string) => called.all({ run, name }),
    set(run: RunId, step: StepId, mark: Mark) {
      transaction(() => {
        upsert.run(run, step, mark.alias ?? null, Number(mark.bookmarked ?? false))
        events.add({ type: 'step', run, subject: step })
      })
    },
    find(run: RunId, step: StepId): Mark | undefined {
      const row = select.get(run, step)
      return row && toMark(row)
    },
    byStep: (run: RunId) => new Map(ofRun.all(run).map((row) => [row.step, toMark(row)])),
  }
}
