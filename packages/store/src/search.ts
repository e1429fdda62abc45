import type { RunId, StepId } from '@anabranch/core'
import { type Database, transactionsOf } from './database.ts'

// The index holds no text, only which steps have which words. A step's row id is its `seq`. A long
// text goes on in further parts, whose row ids are -(seq * 256 + part).
export const SEARCH_SCHEMA = `
CREATE VIRTUAL TABLE search USING fts5 (
  text, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE TABLE search_progress (seq INTEGER NOT NULL) STRICT;
INSERT INTO search_progress VALUES (0);
`

export const SEARCH_PARTS = 256

export interface SearchPlace {
  readonly seq: number
  readonly step: StepId
  readonly part: number
}

export interface SearchTerm {
  readonly words: string
  /** The last word may go on. */
  readonly prefix: boolean
}

const rowidOf = ({ seq, part }: SearchPlace) => BigInt(part === 0 ? seq : -(seq * SEARCH_PARTS + part))

/** In quotes, nothing that a user types is FTS5 syntax. */
const toPhrase = ({ words, prefix }: SearchTerm) => `"${words.replace(/["\0]/g, ' ')}"${prefix ? '*' : ''}`

export function searchTable(db: Database) {
  const transaction = transactionsOf(db)
  const unindexed = db.prepare<[number], SearchPlace>(`
    SELECT seq, id AS step, 0 AS part FROM steps WHERE seq > (SELECT seq FROM search_progress) ORDER BY seq LIMIT ?`)
  const insert = db.prepare(
    'INSERT OR REPLACE INTO search (rowid, text) SELECT ?, ? WHERE EXISTS (SELECT 1 FROM steps WHERE seq = ?)',
  )
  const advance = db.prepare('UPDATE search_progress SET seq = max(seq, ?)')
  const matching = db.prepare<
    { query: string; run: RunId | null; before: bigint; limit: number },
    SearchPlace
  >(`
    SELECT s.seq, s.id AS step, iif(search.rowid > 0, 0, -search.rowid % ${SEARCH_PARTS}) AS part
    FROM search CROSS JOIN steps s ON s.seq = iif(search.rowid > 0, search.rowid, -search.rowid / ${SEARCH_PARTS})
    WHERE search MATCH @query AND search.rowid < @before AND (@run IS NULL OR s.run = @run)
    ORDER BY search.rowid DESC LIMIT @limit`)
  const shown = db
    .prepare<[string], StepId>(`
      WITH RECURSIVE shown (id) AS (
        SELECT head FROM branches WHERE run = ? AND NOT hidden
        UNION SELECT parent FROM steps JOIN shown USING (id) WHERE parent NOT NULL)
      SELECT id FROM shown`)
    .pluck()

  return {
    /** The next steps to index, oldest first. */
    unindexed: (limit: number) => unindexed.all(limit),
    /** A step counts as indexed once its part 0 is, so add that last, and steps in order. */
    add(entries: readonly (SearchPlace & { text: string })[]) {
      transaction(() => {
        for (const entry of entries) insert.run(rowidOf(entry), entry.text, entry.seq)
        const last = entries.findLast((entry) => entry.part === 0)
        if (last) advance.run(last.seq)
      })
    },
    /** A page of the places that have every term: the newest first, and the further parts of long texts last. */
    find(terms: readonly SearchTerm[], page: { run: RunId | null; after?: SearchPlace; limit: number }) {
      const before = page.after ? rowidOf(page.after) : BigInt(Number.MAX_SAFE_INTEGER)
      return matching.all({ query: terms.map(toPhrase).join(' '), run: page.run, before, limit: page.limit })
    },
    /** The steps in some visible branch's history. The rest were undone or deleted. */
    shownSteps: (run: RunId) => new Set(shown.all(run)),
  }
}
