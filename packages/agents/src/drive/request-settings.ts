// A fork reads its parent's cache only if it asks with the same tools, model and effort.

import { randomUUID } from 'node:crypto'
import { settingsOf } from '@anabranch/agent'
import { lineage } from '@anabranch/conversation'
import type { BranchHandle } from '@anabranch/graph'
import { fieldsOf, stringOf } from '@anabranch/transcripts'
import type { CutLog } from '../log/cut.ts'
import type { Entry } from '../log/entries.ts'
import { readStepLog } from '../log/stored.ts'

/** The first such entry that came after the cut, on the branch where the log was written. */
function findLater({ head, history, objects }: BranchHandle, test: (entry: Entry) => unknown) {
  const last = [...lineage(head())].find(({ record }) => record.detail.log)
  for (const { record } of last ? history.after(last.record) : []) {
    const entry = readStepLog(objects, record)?.entries.find(test)
    if (entry) return entry
  }
  return undefined
}

function listsTools(entry: Entry | undefined): boolean {
  const { type, tools } = fieldsOf(entry?.attachment)
  return type === 'prompt_snapshot' && tools !== undefined
}

const decidesTools = (entry: Entry) => listsTools(entry) || entry.subtype === 'compact_boundary'

/**
 * Claude Code logs its tools only once the first reply's calls have ended, and again after a compaction. A log that
 * is cut before that takes the entry from a later step.
 */
export function lateTools(branch: BranchHandle, { agent, entries }: CutLog): Entry[] {
  if (agent !== 'claude-code' || listsTools(entries.findLast(decidesTools))) return []
  const entry = findLater(branch, decidesTools)
  // The copy gets a new uuid, since the original's identifies the step that it came from.
  return listsTools(entry) ? [{ ...entry, uuid: randomUUID() }] : []
}

/** What a request asked for: Codex notes that with each turn, and Claude Code with each reply. */
function askedIn(entry: Entry | undefined) {
  const isTurn = entry?.type === 'turn_context'
  const model = stringOf(fieldsOf(isTurn ? entry.payload : entry?.message).model)
  const effort = stringOf(isTurn ? fieldsOf(entry.payload).effort : entry?.effort)
  return model && model !== '<synthetic>' ? { model, effort } : undefined
}

/** The branch's own choice, filled in from the log. Neither program goes on with a session's effort by itself. */
export function modelChoice(branch: BranchHandle, log: CutLog | undefined) {
  const { model, effort } = settingsOf(branch)
  if (!log) return { model, effort }
  const earlier = askedIn(log.entries.findLast(askedIn))
  const asked = earlier ?? askedIn(findLater(branch, askedIn))
  if (!asked || (model && model !== asked.model)) return { model, effort }
  return { model: earlier ? model : asked.model, effort: effort ?? asked.effort }
}
