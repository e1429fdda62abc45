import type { ExternalAgent, PromptBlock } from '@anabranch/core'
import {
  codexUsage,
  fieldsOf,
  type JsonObject,
  type LoggedResult,
  type LoggedSpend,
  parseClaudeCodeEntry,
  parseCodexEntry,
  type ReplyBlock,
  stringOf,
} from '@anabranch/transcripts'

/** One line of an agent's own log. */
export type Entry = JsonObject

/** What an entry means for the steps, in either agent's log. */
export type ClassifiedEntry =
  /** `note` belongs with the step before it, and `opening` with the one after. */
  | { type: 'note' | 'opening' }
  | { type: 'prompt' | 'summary'; blocks: PromptBlock[]; context?: PromptBlock[] }
  | { type: 'context'; blocks: PromptBlock[]; command?: string }
  | { type: 'results'; results: LoggedResult[] }
  | {
      type: 'reply'
      blocks: ReplyBlock[]
      /** The message's id. Entries that share it are parts of one reply. */
      message?: string
      spend?: LoggedSpend
      failed?: boolean
      isWhole?: boolean
    }
  /** The model has finished a reply. */
  | { type: 'usage'; spend: LoggedSpend }

function inClaudeCode(entry: Entry): ClassifiedEntry {
  const parsed = parseClaudeCodeEntry(entry)
  if (!parsed) return { type: 'note' }
  if (parsed.type === 'boundary') return { type: 'opening' }
  return parsed.type === 'reply'
    ? { ...parsed, isWhole: Boolean(fieldsOf(entry.message).stop_reason) }
    : parsed
}

function inCodex(entry: Entry): ClassifiedEntry {
  const payload = fieldsOf(entry.payload)
  if (entry.type === 'token_usage_record') {
    const model = stringOf(payload.model) ?? 'unknown'
    return { type: 'usage', spend: { model, usage: codexUsage(payload.usage), costUsd: null } }
  }
  if (payload.type === 'reasoning' || fieldsOf(payload.item).type === 'Reasoning') return { type: 'opening' }
  const parsed = parseCodexEntry(entry)
  switch (parsed?.type) {
    case 'prompt':
      return parsed.echo ? { type: 'note' } : parsed
    case 'reply':
      return parsed.echo ? { type: 'opening' } : parsed
    case 'context':
    case 'summary':
      return parsed
    case 'result':
      return { type: 'results', results: [parsed] }
    case 'tokens':
      return { type: 'usage', spend: { model: 'unknown', usage: parsed.last, costUsd: null } }
    case 'turn':
      return { type: 'opening' }
    default:
      return { type: 'note' }
  }
}

export const classifyEntry = (agent: ExternalAgent, entry: Entry) =>
  agent === 'codex' ? inCodex(entry) : inClaudeCode(entry)

/** Claude Code's other lines are about the session, such as its cost so far, which a fork must not inherit. */
export const isKept = (agent: ExternalAgent, entry: Entry) =>
  agent === 'codex' || typeof entry.uuid === 'string' || entry.type === 'content-replacement'
