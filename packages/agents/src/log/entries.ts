import type { ExternalAgent, PromptBlock } from '@anabranch/core'
import {
  claudeCodeSaid,
  codexSaid,
  codexUsage,
  fieldsOf,
  type JsonObject,
  type LoggedResult,
  type LoggedSpend,
  type ReplyBlock,
  stringOf,
} from '@anabranch/transcripts'

/** One line of an agent's own log. */
export type Entry = JsonObject

/** What an entry means for the steps, in either agent's log. */
export type Meaning =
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

function inClaudeCode(entry: Entry): Meaning {
  const said = claudeCodeSaid(entry)
  if (!said) return { type: 'note' }
  if (said.type === 'boundary') return { type: 'opening' }
  return said.type === 'reply' ? { ...said, isWhole: Boolean(fieldsOf(entry.message).stop_reason) } : said
}

function inCodex(entry: Entry): Meaning {
  const payload = fieldsOf(entry.payload)
  if (entry.type === 'token_usage_record') {
    const model = stringOf(payload.model) ?? 'unknown'
    return { type: 'usage', spend: { model, usage: codexUsage(payload.usage), costUsd: null } }
  }
  if (payload.type === 'reasoning' || fieldsOf(payload.item).type === 'Reasoning') return { type: 'opening' }
  const said = codexSaid(entry)
  switch (said?.type) {
    case 'prompt':
      return said.echo ? { type: 'note' } : said
    case 'reply':
      return said.echo ? { type: 'opening' } : said
    case 'context':
    case 'summary':
      return said
    case 'result':
      return { type: 'results', results: [said] }
    case 'tokens':
      return { type: 'usage', spend: { model: 'unknown', usage: said.last, costUsd: null } }
    case 'turn':
      return { type: 'opening' }
    default:
      return { type: 'note' }
  }
}

export const meaningOf = (agent: ExternalAgent, entry: Entry) =>
  agent === 'codex' ? inCodex(entry) : inClaudeCode(entry)

/** Claude Code's other lines are about the session, such as its cost so far, which a fork must not inherit. */
export const isKept = (agent: ExternalAgent, entry: Entry) =>
  agent === 'codex' || typeof entry.uuid === 'string' || entry.type === 'content-replacement'
