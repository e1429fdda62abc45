import type { BranchId, Hash, RunId, StepId, StepKind, StepRecord } from '@anabranch/core'
import { damage, hashBytes } from './codec.ts'
import { fromBlob, fromJson, prefixRange, toBlob, toJson } from './columns.ts'
import type { Database } from './database.ts'

interface StepRow {
  id: StepId
  run: RunId
  branch: BranchId
  parent: StepId | null
  base: StepId | null
  merged: string
  kind: StepKind
  name: string
  depth: number
  content: Buffer
  tree: Buffer
  layers: string | null
  settings: Buffer
  reads: string
  detail: string
  checksum: Buffer
  created_at: number
}

const toRecord = (row: StepRow): StepRecord => ({
  id: row.id,
  run: row.run,
  branch: row.branch,
  parent: row.parent,
  base: row.base,
  merged: fromJson(row.merged),
  kind: row.kind,
  name: row.name,
  depth: row.depth,
  content: fromBlob(row.content),
  tree: fromBlob(row.tree),
  layers: row.layers,
  settings: fromBlob(row.settings),
  reads: fromJson(row.reads),
  detail: fromJson(row.detail),
  checksum: fromBlob(row.checksum),
  createdAt: row.created_at,
})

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

export function stepTable(db: Database) {
  const insert = db.prepare(`
    INSERT INTO steps (id, run, branch, parent, base, merged, kind, name, depth, content, tree, layers,
                       settings, reads, detail, checksum, created_at)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`)
  const select = db.prepare<[string], StepRow>('SELECT * FROM steps WHERE id = ?')
  const checksumOf = db.prepare<[string], Buffer>('SELECT checksum FROM steps WHERE id = ?').pluck()
  const ofRun = db.prepare<[string], StepRow>('SELECT * FROM steps WHERE run = ? ORDER BY seq')
  const byPrefix = db
    .prepare<[string, string], StepId>('SELECT id FROM steps WHERE id >= ? AND id < ? LIMIT 5')
    .pluck()

  const missing = (id: StepId) => damage('missing-step', `Step ${id} is missing from the store.`)

  function expectedChecksum(step: NewStep): Hash {
    if (step.parent === null) return stepChecksum(step, null)
    const parent = checksumOf.get(step.parent)
    if (!parent) throw missing(step.parent)
    return stepChecksum(step, fromBlob(parent))
  }

  function find(id: StepId): StepRecord | undefined {
    const row = select.get(id)
    return row && toRecord(row)
  }

  return {
    /** Unchecked, for listing. */
    find,
    /** The step, checked against its checksum. */
    get(id: StepId): StepRecord {
      const step = find(id)
      if (!step) throw missing(id)
      if (step.checksum !== expectedChecksum(step)) {
        throw damage('damaged-step', `Step ${id} does not match its checksum.`)
      }
      return step
    },
    /** Moves no head and adds no event: the caller does both, in the same transaction. */
    add(given: NewStep): StepRecord {
      // SQLite would store half of a surrogate pair as something else, and the checksum would fail.
      const name = Buffer.from(given.name).toString()
      const step = Object.assign({ checksum: '' as Hash }, given, { name })
      step.checksum = expectedChecksum(step)
      // By position, since spreading and binding by name take as long as the insert itself.
      insert.run(
        [step.id, step.run, step.branch, step.parent, step.base, toJson(step.merged), step.kind, name],
        [step.depth, toBlob(step.content), toBlob(step.tree), step.layers, toBlob(step.settings)],
        [toJson(step.reads), toJson(step.detail), toBlob(step.checksum), step.createdAt],
      )
      return step
    },
    /** In the order recorded, so every ancestor comes before its descendants. Unchecked. */
    ofRun: (run: RunId) => ofRun.all(run).map(toRecord),
    idsStartingWith: (prefix: string) => byPrefix.all(...prefixRange(prefix)),
  }
}
