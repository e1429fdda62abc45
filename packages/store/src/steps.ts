import type { Hash, RunId, StepId, StepRecord } from '@anabranch/core'
import type { BudgetUseTable } from './budget-use.ts'
import { damage, hashBytes } from './codec.ts'
import { fromJson, hex, prefixRange, toJson } from './columns.ts'
import type { Database } from './database.ts'

/** Damaged JSON reads as empty, so that the step fails its checksum and its run can still be listed. */
const nested = (column: string, empty: string) => `json(iif(json_valid(${column}), ${column}, '${empty}'))`

// A row comes as one JSON text, which is read faster than 17 columns and their buffers.
const RECORD = `json_object(
  'id', id, 'run', run, 'branch', branch, 'parent', parent, 'base', base, 'merged', ${nested('merged', '[]')},
  'kind', kind, 'name', name, 'depth', depth, 'content', ${hex('content')}, 'tree', ${hex('tree')},
  'layers', layers, 'settings', ${hex('settings')}, 'reads', ${nested('reads', '[]')},
  'detail', ${nested('detail', '{}')}, 'checksum', ${hex('checksum')}, 'createdAt', created_at)`

const toRecord = (text: string) => fromJson<StepRecord>(text)

const LARGEST_PAGE = 1024

export type NewStep = Omit<StepRecord, 'checksum'>

// Part of the stored format: the order of these fields never changes.
const CHECKED_FIELDS = [
  'id',
  'run',
  'branch',
  'parent',
  'base',
  'merged',
  'kind',
  'name',
  'depth',
  'content',
  'tree',
  'layers',
  'settings',
  'reads',
  'detail',
  'createdAt',
] as const

export const stepChecksum = (step: NewStep, parentChecksum: Hash | null): Hash =>
  hashBytes(JSON.stringify([parentChecksum, ...CHECKED_FIELDS.map((field) => step[field])]))

/** SQL for a field's JSON, which is what `JSON.stringify` gave when the step was added. */
function jsonOf(field: (typeof CHECKED_FIELDS)[number]) {
  if (['merged', 'reads', 'detail'].includes(field)) return field
  if (['content', 'tree', 'settings'].includes(field)) return `concat('"', ${hex(field)}, '"')`
  return field === 'createdAt' ? 'created_at' : `json_quote(${field})`
}

// A step's checksum, and then the very text that it is the hash of. So a check need not write that text again.
const SEALED = `${hex('checksum')} || '[' || concat_ws(',',
  json_quote((SELECT ${hex('p.checksum')} FROM steps p WHERE p.id = steps.parent)), ${CHECKED_FIELDS.map(jsonOf)}) || ']'`

export function stepTable(db: Database, budgets: BudgetUseTable) {
  const insert = db.prepare(`
    INSERT INTO steps (id, run, branch, parent, base, merged, kind, name, depth, content, tree, layers,
                       settings, reads, detail, checksum, created_at)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, unhex(?), unhex(?), ?, unhex(?), ?, ?, unhex(?), ?)`)
  const select = db.prepare<[string], string>(`SELECT ${RECORD} FROM steps WHERE id = ?`).pluck()
  const checksumOf = db.prepare<[string], Hash>(`SELECT ${hex('checksum')} FROM steps WHERE id = ?`).pluck()
  const ofRun = db.prepare<[string], string>(`SELECT ${RECORD} FROM steps WHERE run = ? ORDER BY seq`).pluck()
  const sealed = db.prepare<[string], string>(`SELECT ${SEALED} FROM steps WHERE id = ?`).pluck()
  const backFrom = db
    .prepare<[string, number], string>(`
      WITH RECURSIVE line (next, sealed) AS (
        SELECT parent, ${SEALED} FROM steps WHERE id = ?
        UNION ALL SELECT parent, ${SEALED} FROM line JOIN steps ON id = next LIMIT ?)
      SELECT sealed FROM line`)
    .pluck()
  const byPrefix = db
    .prepare<[string, string], StepId>('SELECT id FROM steps WHERE id >= ? AND id < ? LIMIT 5')
    .pluck()

  const missing = (id: StepId) => damage('missing-step', `Step ${id} is missing from the store.`)

  function parentChecksum({ parent }: NewStep): Hash | null {
    if (parent === null) return null
    const checksum = checksumOf.get(parent)
    if (!checksum) throw missing(parent)
    return checksum
  }

  function unseal(id: StepId, row: string | undefined): StepRecord {
    if (row === undefined) throw missing(id)
    const text = row.slice(64)
    const checksum = hashBytes(text)
    if (!row.startsWith(checksum)) {
      // A parent that is missing is the fault to name.
      parentChecksum(find(id) as StepRecord)
      throw damage('damaged-step', `Step ${id} does not match its checksum.`)
    }
    const [, , run, branch, parent, base, merged, kind, name, depth, ...rest] = JSON.parse(text)
    const [content, tree, layers, settings, reads, detail, createdAt] = rest
    return {
      id,
      run,
      branch,
      parent,
      base,
      merged,
      kind,
      name,
      depth,
      content,
      tree,
      layers,
      settings,
      reads,
      detail,
      checksum,
      createdAt,
    }
  }

  function find(id: StepId): StepRecord | undefined {
    const row = select.get(id)
    return row === undefined ? undefined : toRecord(row)
  }

  /** The step, checked against its checksum. */
  const get = (id: StepId) => unseal(id, sealed.get(id))

  return {
    /** Unchecked, for listing. */
    find,
    get,
    /** The step, its parent and so on, each checked. Pages grow, since most callers stop after a step or two. */
    *ancestry(id: StepId): Generator<StepRecord> {
      const first = get(id)
      yield first
      for (let next = first.parent, size = 8; next; size = Math.min(size * 4, LARGEST_PAGE)) {
        const page: string[] = backFrom.all(next, size)
        if (page.length === 0) throw missing(next)
        for (const row of page) {
          const step = unseal(next as StepId, row)
          yield step
          next = step.parent
        }
      }
    },
    /** Moves no head and adds no event: the caller does both, in the same transaction. */
    add(given: NewStep): StepRecord {
      // SQLite would store half of a surrogate pair as something else, and the checksum would fail.
      const name = Buffer.from(given.name).toString()
      const step = Object.assign({ checksum: '' as Hash }, given, { name })
      step.checksum = stepChecksum(step, parentChecksum(step))
      // By position, since spreading and binding by name take as long as the insert itself.
      insert.run(
        [step.id, step.run, step.branch, step.parent, step.base, toJson(step.merged), step.kind, name],
        [step.depth, step.content, step.tree, step.layers, step.settings],
        [toJson(step.reads), toJson(step.detail), step.checksum, step.createdAt],
      )
      budgets.countStep(step)
      return step
    },
    /** In the order recorded, so every ancestor comes before its descendants. Unchecked. */
    ofRun: (run: RunId) => ofRun.all(run).map(toRecord),
    idsStartingWith: (prefix: string) => byPrefix.all(...prefixRange(prefix)),
  }
}
