import type {
  BranchId,
  FileDraft,
  FileResolution,
  Hash,
  Knowledge,
  Merge,
  MergeId,
  RunId,
  StepId,
} from '@anabranch/core'
import { fromJson, prefixRange, toJson } from './columns.ts'
import { type Database, transactionsOf } from './database.ts'
import type { EventTable } from './events.ts'

export const MERGES_SCHEMA = `
CREATE TABLE merges (
  id TEXT PRIMARY KEY,
  run TEXT NOT NULL,
  step TEXT,
  record TEXT NOT NULL
) STRICT;
CREATE INDEX merges_by_run ON merges (run, step);
`

export interface PinnedSource {
  readonly branch: BranchId
  readonly head: StepId
  readonly paths: readonly string[] | null
  readonly summary: string | null
}

export interface StoredResolution {
  readonly path: string
  readonly key: string
  readonly by: 'agent' | 'person'
  /** It names branches by their whole ids, and holds its own content, so it needs no object. */
  readonly resolution: FileResolution
}

/** A pending merge holds only what was asked and decided; its outcome is worked out from the target's head. */
export interface MergeRecord {
  readonly id: MergeId
  readonly run: RunId
  readonly target: BranchId
  readonly sources: readonly PinnedSource[]
  readonly newBranch: boolean
  readonly label: string | null
  readonly knowledge: Knowledge
  readonly text: string | null
  readonly prefer: BranchId | null
  readonly takeAll?: boolean
  readonly byLine?: boolean
  readonly reopen?: readonly string[]
  readonly requireCheck?: boolean
  /** Edited texts of the kinds of knowledge that are not chosen now. */
  readonly otherTexts?: Readonly<Partial<Record<Knowledge, string>>>
  /** A draft counts only while its conflict has no resolution. */
  readonly drafts?: readonly { path: string; key: string; draft: FileDraft }[]
  /** They stay after it lands, for when it is undone and asked for again. */
  readonly resolutions: readonly StoredResolution[]
  readonly proposal: {
    readonly branch: BranchId
    /** The tree that the agent was given. */
    readonly start: Hash
    readonly conflicts: readonly { path: string; key: string }[]
  } | null
  /** The outcome, once it has landed. */
  readonly landed: Merge | null
}

export function mergeTable(db: Database, events: EventTable) {
  const transaction = transactionsOf(db)
  const upsert = db.prepare(`
    INSERT INTO merges (id, run, step, record) VALUES (?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET step = excluded.step, record = excluded.record`)
  const remove = db.prepare('DELETE FROM merges WHERE id = ?')
  /** Oldest first. */
  function where(condition: string) {
    const select = db
      .prepare<string[], string>(`SELECT record FROM merges WHERE ${condition} ORDER BY rowid`)
      .pluck()
    return (...values: string[]) => select.all(...values).map(fromJson<MergeRecord>)
  }
  const withId = where('id = ?')
  const resolved = where(
    "run = ? AND step NOT NULL AND record ->> 'target' = ? AND json_array_length(record, '$.resolutions') > 0",
  )
  const byPrefix = db
    .prepare<[string, string], MergeId>('SELECT id FROM merges WHERE id >= ? AND id < ? LIMIT 5')
    .pluck()

  return {
    put(merge: MergeRecord) {
      transaction(() => {
        upsert.run(merge.id, merge.run, merge.landed?.step ?? null, toJson(merge))
        events.changed('merges', merge.run)
      })
    },
    remove(merge: MergeRecord) {
      transaction(() => {
        remove.run(merge.id)
        events.changed('merges', merge.run)
      })
    },
    find: (id: MergeId) => withId(id)[0] ?? null,
    ofRun: where('run = ?'),
    pending: where('run = ? AND step IS NULL'),
    /** Those that landed with resolutions. */
    resolvedInto: ({ run, target }: Pick<MergeRecord, 'run' | 'target'>) => resolved(run, target),
    idsStartingWith: (prefix: string) => byPrefix.all(...prefixRange(prefix)),
  }
}
