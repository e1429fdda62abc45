import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { AnabranchError } from '@anabranch/core'
import { countOf, fieldsOf, stringOf } from '@anabranch/transcripts'
import type { Entry } from '../log/entries.ts'
import { readNewEntries } from '../log/tail.ts'

/** A fork's log may only point into its parent's. This gives the whole of it, with the parent's first line. */
export function withEarlierHistory(
  file: string,
  entries: Entry[],
  seen: readonly string[] = [file],
): Entry[] {
  const base = fieldsOf(fieldsOf(entries[0]?.payload).history_base)
  const thread = stringOf(base.thread_id)
  if (!thread) return entries
  const folder = file.replace(/(.*\/sessions)\/.*/, '$1')
  const parent = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .find((path) => path.endsWith(`${thread}.jsonl`) && !seen.includes(path))
  if (!parent) {
    throw new AnabranchError('missing-log', `This session goes on from ${thread}, whose log was not found.`, {
      hint: 'Start a new session to have it recorded.',
    })
  }
  const before = readNewEntries(parent, 0).entries.filter(
    (entry, index) => index === 0 || countOf(entry.ordinal) < countOf(base.end_ordinal_exclusive),
  )
  return [...withEarlierHistory(parent, before, [...seen, parent]), ...entries.slice(1)]
}
