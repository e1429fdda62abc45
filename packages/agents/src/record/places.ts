import { hash } from 'node:crypto'
import type { ExternalAgent, RunId, StepId, StepRecord } from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { fieldsOf, idOf, stringOf } from '@anabranch/transcripts'
import { classifyEntry, type Entry } from '../log/entries.ts'
import { readStepLog } from '../log/stored.ts'

/** A position in a recorded conversation: a step, and the `lead` entries after it that make no step yet. */
export interface Place {
  readonly step: StepId | null
  readonly lead: readonly Entry[]
}

/** The entries that a run's steps hold, by `keyOf`. */
export type Places = Map<string, Place>

/** The same for an entry and for its copy in a forked session. */
export function keyOf(agent: ExternalAgent, entry: Entry): string {
  const uuid = idOf(fieldsOf(entry.forkedFrom).messageUuid) ?? idOf(entry.uuid)
  if (agent === 'claude-code' && uuid) return uuid
  const { payload = entry, timestamp } = entry
  return hash('sha1', JSON.stringify([payload, fieldsOf(payload).id ? null : timestamp]))
}

export function addPlaces(places: Places, agent: ExternalAgent, step: StepRecord, entries: readonly Entry[]) {
  const message = entries.findIndex((entry) =>
    ['prompt', 'reply', 'results', 'summary'].includes(classifyEntry(agent, entry).type),
  )
  for (const [index, entry] of entries.entries()) {
    const key = keyOf(agent, entry)
    // Only Claude Code's entries name their parent, so only its logs can resume in the middle of a step.
    const isLead = agent === 'claude-code' && index < message
    if (!places.has(key))
      places.set(
        key,
        isLead ? { step: step.parent, lead: entries.slice(0, index + 1) } : { step: step.id, lead: [] },
      )
  }
}

export function placesOfRun({ store }: Records, run: RunId, agent: ExternalAgent): Places {
  const places: Places = new Map()
  for (const step of store.steps.ofRun(run)) {
    const log = readStepLog(store.objects, step)
    if (log?.agent === agent) addPlaces(places, agent, step, log.entries)
  }
  return places
}

/** The ids that identify a log, best first. A session that resumes or forks another shares one of them. */
export function namesOfLog(agent: ExternalAgent, [first = {}]: readonly Entry[]): string[] {
  if (agent === 'claude-code') return [keyOf(agent, first)]
  const { id, forked_from_id, history_base, session_id } = fieldsOf(first.payload)
  return [id, forked_from_id, fieldsOf(history_base).thread_id, session_id].flatMap(
    (name) => stringOf(name) ?? [],
  )
}
