import type { RunId, RunRecord } from '@anabranch/core'
import { fromBlob, fromJson, prefixRange, toBlob, toJson } from './columns.ts'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'

interface RunRow {
  id: RunId
  title: string
  project: string | null
  start_tree: Buffer
  start_layers: string | null
  options: string
  scripted: number
  archived: number
  hidden: number
  created_at: number
  updated_at: number
}

const toRecord = (row: RunRow): RunRecord => ({
  id: row.id,
  title: row.title,
  project: row.project,
  start: { tree: fromBlob(row.start_tree), layers: row.start_layers },
  options: fromJson(row.options),
  scripted: row.scripted === 1,
  archived: row.archived === 1,
  hidden: row.hidden === 1,
  createdAt: row.created_at,
  updatedAt: row.updated_at,
})

const toRow = ({ start, ...run }: RunRecord) => ({
  ...run,
  tree: toBlob(start.tree),
  layers: start.layers,
  options: toJson(run.options),
  scripted: Number(run.scripted),
  archived: Number(run.archived),
  hidden: Number(run.hidden),
})

export type RunTable = ReturnType<typeof runTable>

export function runTable(db: Database, events: EventTable) {
  const transaction = transactionsOf(db)
  const insert = db.prepare(`
    INSERT INTO runs (id, title, project, start_tree, start_layers, options, scripted, archived, hidden,
                      created_at, updated_at)
    VALUES (@id, @title, @project, @tree, @layers, @options, @scripted, @archived, @hidden,
            @createdAt, @updatedAt)`)
  const update = db.prepare(`
    UPDATE runs SET title = @title, project = @project, options = @options, archived = @archived, hidden = @hidden
    WHERE id = @id`)
  const setUpdated = db.prepare('UPDATE runs SET updated_at = ? WHERE id = ?')
  const select = db.prepare<[string], RunRow>('SELECT * FROM runs WHERE id = ?')
  const list = db.prepare<[number], RunRow>(
    'SELECT * FROM runs WHERE hidden = ? ORDER BY updated_at DESC, rowid DESC',
  )
  const byPrefix = db.prepare<[string, string], RunId>(
    'SELECT id FROM runs WHERE id >= ? AND id < ? AND NOT hidden LIMIT 5',
  )

  function find(id: RunId): RunRecord | undefined {
    const row = select.get(id)
    return row && toRecord(row)
  }

  /** Says that something in the run changed. */
  function touch(id: RunId) {
    setUpdated.run(Date.now(), id)
    events.add({ type: 'run', run: id, subject: null })
  }

  return {
    find,
    touch,
    add(run: RunRecord) {
      transaction(() => {
        insert.run(toRow(run))
        events.add({ type: 'run', run: run.id, subject: null })
      })
    },
    update(
      run: RunRecord,
      change: Partial<Pick<RunRecord, 'title' | 'project' | 'options' | 'archived' | 'hidden'>>,
    ) {
      transaction(() => {
        update.run(toRow({ ...run, ...change }))
        touch(run.id)
      })
    },
    /** The most recently changed first. */
    list: ({ hidden = false } = {}) => list.all(Number(hidden)).map(toRecord),
    idsStartingWith: (prefix: string) => byPrefix.pluck().all(...prefixRange(prefix)),
  }
}
