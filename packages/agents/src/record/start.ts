// Finds out where in the record a log stands, from its entries alone, so that a restart loses nothing.

import { existsSync, readFileSync } from 'node:fs'
import { lineage } from '@anabranch/conversation'
import type { StepId, StepRecord } from '@anabranch/core'
import { countOf, fieldsOf, parseJson, stringOf } from '@anabranch/transcripts'
import type { Entry } from '../log/entries.ts'
import { keyOf, namesOfLog } from './places.ts'
import { findRun, type RecordedRun, type RecordingContext } from './run.ts'
import type { Position } from './writer.ts'

/** A session that `attach` wrote. The record has its first `stored` entries, and lacks the rest up to `written`. */
export interface AttachedLog {
  step: StepId
  stored: number
  written: number
}

export interface LogOrigin {
  readonly file: string
  readonly attached?: AttachedLog
  /** For a subagent's log, and one that follows /clear: where the conversation before it stands. */
  earlier?(): { run: RecordedRun; head: StepRecord | null } | undefined
  readonly isSubagent: boolean
  /** The run of this id, or a new one. */
  openRun(id?: RecordedRun['id']): RecordedRun
}

export interface Start {
  run: RecordedRun
  position: Position
  /** The log's ids, by which its run is found again. */
  names: string[]
  /** Entries that are part of the log but no steps. The next step stores them. */
  prefix: Entry[]
  /** The next step begins the log. */
  isFirst: boolean
  unread: Entry[]
}

/** What started a subagent, and how many of its log's entries are a copy of its parent's. */
function subagentOf({ agent }: RecordingContext, file: string, entries: readonly Entry[]) {
  if (agent === 'codex') {
    const meta = fieldsOf(entries[0]?.payload)
    const label = stringOf(meta.agent_path)?.split('/').at(-1) ?? stringOf(meta.agent_nickname)
    return { label, inherited: countOf(meta.subagent_history_start_ordinal) }
  }
  const sidecar = file.replace(/\.jsonl$/, '.meta.json')
  const meta = fieldsOf(existsSync(sidecar) ? parseJson(readFileSync(sidecar, 'utf8')) : undefined)
  return { label: stringOf(meta.description), call: stringOf(meta.toolUseId), inherited: 0 }
}

function stepWithCall(context: RecordingContext, head: StepRecord | null, id: string | undefined) {
  for (const step of head && id ? lineage(context.history.at(head.id)) : []) {
    const { kind } = step.record
    if (
      kind === 'reply' &&
      step.content().blocks.some((block) => block.type === 'tool_use' && block.id === id)
    )
      return step.record
  }
  return head
}

export function findStart(context: RecordingContext, origin: LogOrigin, entries: Entry[]): Start {
  const { agent } = context
  const { steps, runs } = context.store
  const { file, attached, isSubagent } = origin
  const names = [file, ...namesOfLog(agent, entries)]
  const from = attached && steps.get(attached.step)
  const known = from?.run ?? findRun(context, names)
  const given = origin.earlier?.()
  const earlier = given && (!given.head || runs.find(given.run.id)) ? given : undefined
  const run = earlier && (known ?? earlier.run.id) === earlier.run.id ? earlier.run : origin.openRun(known)
  const subagent = isSubagent ? subagentOf(context, file, entries) : undefined
  const skipped = attached?.written ?? subagent?.inherited ?? 0
  const common = { run, names: names.slice(0, 2), prefix: [], isFirst: false }

  const last = entries.findLastIndex((entry) => run.places.has(keyOf(agent, entry)))
  const place = last < skipped ? undefined : run.places.get(keyOf(agent, entries[last] ?? {}))
  if (place?.step) {
    const head = steps.get(place.step)
    // A forked session has another file, and leaves the branch to the session that it came from.
    const branch = findRun(context, [file]) ? head.branch : undefined
    return {
      ...common,
      position: { head, base: null, branch, isSubagent },
      unread: [...place.lead, ...entries.slice(last + 1)],
    }
  }
  const unread = entries.slice(skipped)
  if (attached && from) {
    const prefix = entries.slice(attached.stored, skipped)
    return { ...common, position: { head: from, base: null }, prefix, isFirst: attached.stored === 0, unread }
  }
  const base = earlier?.run === run ? stepWithCall(context, earlier.head, subagent?.call) : null
  const position = { head: null, base, isSubagent, label: subagent && (subagent.label ?? 'subagent') }
  // A log that goes on from an entry which the record lacks is not whole, and no fork may resume it.
  return { ...common, position, prefix: entries.slice(0, skipped), isFirst: !entries[0]?.parentUuid, unread }
}
