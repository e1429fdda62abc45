import { hash, randomUUID } from 'node:crypto'
import { type LoadedStep, lineage, openCalls } from '@anabranch/conversation'
import {
  type ExternalAgent,
  type Frozen,
  type ObjectReader,
  type ToolResultBlock,
  textOf,
} from '@anabranch/core'
import { NOT_RUN } from '@anabranch/graph'
import { fieldsOf } from '@anabranch/transcripts'
import type { Entry } from './entries.ts'
import { readStepLog, type SideFile, type StepLog } from './stored.ts'

/** An agent's own log, through one step. Every call in it has a result. */
export interface CutLog {
  readonly agent: ExternalAgent
  readonly entries: Entry[]
  readonly files: SideFile[]
  /** The last steps of the history, of which the log says nothing: prompts, merges, edits, another agent's work. */
  readonly unlogged: LoadedStep[]
}

/** Undefined where the history holds no log of this agent from its beginning, so that it must be translated. */
export function cutLog(objects: ObjectReader, head: LoadedStep, agent: ExternalAgent): CutLog | undefined {
  const steps: { step: LoadedStep; log: StepLog | undefined }[] = []
  for (const step of lineage(head)) {
    const log = readStepLog(objects, step.record)
    if (log && log.agent !== agent) return undefined
    steps.push({ step, log })
    if (log?.first) break
  }
  if (!steps.at(-1)?.log?.first) return undefined

  const entries: Entry[] = []
  const files: SideFile[] = []
  let unlogged: LoadedStep[] = []
  for (const { step, log } of steps.reverse()) {
    const result = step.record.kind === 'tool' && step.content().blocks.find((b) => b.type === 'tool_result')
    if (log) {
      for (const entry of log.entries) entries.push(entry)
      files.push(...(log.files ?? []))
      unlogged = []
    } else if (result && unlogged.length === 0) entries.push(...resultEntries(agent, entries, result))
    else unlogged.push(step)
  }
  for (const { id } of unlogged.length === 0 ? openCalls(head) : []) {
    const content = [{ type: 'text' as const, text: NOT_RUN.content }]
    entries.push(...resultEntries(agent, entries, { tool_use_id: id, content, is_error: true }))
  }
  return { agent, entries, files, unlogged }
}

/** A tool result that Anabranch supplies, in the agent's format. It is deterministic, so forks share its cache. */
function resultEntries(
  agent: ExternalAgent,
  before: readonly Entry[],
  { tool_use_id: id, content, is_error }: Frozen<Omit<ToolResultBlock, 'type'>>,
): Entry[] {
  const text = textOf(content)
  if (agent === 'codex') {
    const call = before.findLast(
      (entry) => entry.type === 'response_item' && fieldsOf(entry.payload).call_id === id,
    )
    const { type } = fieldsOf(call?.payload)
    if (type !== 'function_call' && type !== 'custom_tool_call') return []
    const payload = { type: `${type}_output`, call_id: id, output: text }
    return [{ timestamp: call?.timestamp, type: 'response_item', payload }]
  }
  const uuid = hash('sha256', id).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')
  const message = {
    role: 'user',
    content: [{ type: 'tool_result', tool_use_id: id, content: text, is_error }],
  }
  return [userEntry(before, uuid, message)]
}

function userEntry(before: readonly Entry[], uuid: string, message: object): Entry {
  const { timestamp, cwd, version, userType, entrypoint } = before.findLast((entry) => entry.uuid) ?? {}
  return { type: 'user', uuid, isSidechain: false, message, timestamp, cwd, version, userType, entrypoint }
}

/** Entries in which the user says these texts, to follow `before`. */
export function promptEntries(
  agent: ExternalAgent,
  before: readonly Entry[],
  texts: readonly string[],
): Entry[] {
  return texts.map((text) => {
    if (agent === 'claude-code') return userEntry(before, randomUUID(), { role: 'user', content: text })
    const payload = { type: 'message', role: 'user', content: [{ type: 'input_text', text }] }
    return { timestamp: new Date().toISOString(), type: 'response_item', payload }
  })
}
