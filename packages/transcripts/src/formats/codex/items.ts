import { type PromptBlock, textOf, type Usage } from '@anabranch/core'
import {
  callBlock,
  noteOfCall,
  promptBlocks,
  type ReplyBlock,
  replyBlocks,
  textBlocks,
} from '../../graph/blocks.ts'
import { quoteKept } from '../../graph/kept.ts'
import {
  countOf,
  fieldsOf,
  idOf,
  isObject,
  itemsOf,
  type JsonObject,
  parseJson,
  stringOf,
} from '../../input/json.ts'

/** An `echo` is an event that repeats a message for the screen. It counts only in a log that lacks the messages. */
export type ParsedEntry =
  | { type: 'prompt'; blocks: PromptBlock[]; echo: boolean }
  | { type: 'reply'; blocks: ReplyBlock[]; echo: boolean }
  | { type: 'context'; blocks: PromptBlock[] }
  | { type: 'result'; id: string; content: PromptBlock[]; isError: boolean }
  | { type: 'summary'; blocks: PromptBlock[] }
  | { type: 'turn'; id: string | undefined; model: string | undefined }
  | { type: 'tokens'; total: Usage; last: Usage }
  | { type: 'rollback'; turns: number }
  | { type: 'spawn'; thread: string | undefined }
  | { type: 'title'; title: string | undefined }

/** These describe Codex's own set-up, as a system prompt would, and are wrong for a fork. */
const SET_UP =
  /^\s*(<(environment_context|user_instructions|permissions[ _]instructions|recommended_plugins)>|# AGENTS\.md instructions|<\/?image[ >][^\n]{0,200}$)/
const CONTEXT = /^\s*<(turn_aborted|user_shell_command|user_action|subagent_notification|skill)>/

const startsWith = (pattern: RegExp) => (block: PromptBlock) =>
  block.type === 'text' && pattern.test(block.text)

function messageSaid(item: JsonObject): ParsedEntry | null {
  if (item.role === 'assistant') return { type: 'reply', blocks: replyBlocks(item.content), echo: false }
  if (item.role !== 'user') return null
  const blocks = promptBlocks(item.content).filter((block) => !startsWith(SET_UP)(block))
  return blocks.every(startsWith(CONTEXT))
    ? { type: 'context', blocks }
    : { type: 'prompt', blocks, echo: false }
}

function resultSaid(item: JsonObject): ParsedEntry {
  const output = item.output ?? item.tools
  const content = promptBlocks(fieldsOf(output).content ?? output)
  const text = stringOf(output) ?? ''
  const wrapped = text.startsWith('{"output"') ? fieldsOf(fieldsOf(parseJson(text)).metadata) : {}
  const exitCode =
    wrapped.exit_code ?? /^(?:Exit code:|Process exited with code) (\d+)/m.exec(text.slice(0, 200))?.[1]
  const isError = countOf(exitCode) > 0 || fieldsOf(output).success === false
  return { type: 'result', id: idOf(item.call_id) ?? '', content, isError }
}

const replyOf = (block: ReplyBlock): ParsedEntry => ({ type: 'reply', blocks: [block], echo: false })

function itemSaid(item: JsonObject): ParsedEntry | null {
  switch (item.type) {
    case 'message':
      return messageSaid(item)
    case 'agent_message':
      return { type: 'context', blocks: promptBlocks(item.content) }
    case 'function_call':
    case 'custom_tool_call':
      return replyOf(callBlock(item.call_id, item.name, item.arguments ?? item.input))
    case 'local_shell_call':
      return replyOf(callBlock(item.call_id ?? item.id, 'local_shell', item.action))
    case 'tool_search_call':
      return replyOf(callBlock(item.call_id, 'tool_search', item.arguments))
    case 'web_search_call':
      return replyOf(noteOfCall('web_search', item.action))
    case 'image_generation_call':
      return replyOf(noteOfCall('image_generation', { prompt: item.revised_prompt }))
    case 'function_call_output':
    case 'custom_tool_call_output':
    case 'local_shell_call_output':
    case 'tool_search_output':
      return resultSaid(item)
    default:
      return null
  }
}

/** Codex counts cached tokens as part of the input. */
export function usageOf(value: unknown): Usage {
  const counts = fieldsOf(value)
  const cacheRead = countOf(counts.cached_input_tokens)
  const cacheWrite = countOf(counts.cache_write_input_tokens)
  const input = Math.max(countOf(counts.input_tokens) - cacheRead - cacheWrite, 0)
  return { input, output: countOf(counts.output_tokens), cacheRead, cacheWrite }
}

function eventSaid(event: JsonObject): ParsedEntry | null {
  const item = fieldsOf(event.item)
  switch (event.type === 'item_completed' ? item.type : event.type) {
    case 'user_message':
    case 'UserMessage':
      return { type: 'prompt', blocks: promptBlocks(event.message ?? item.content), echo: true }
    case 'agent_message':
    case 'AgentMessage':
      return { type: 'reply', blocks: replyBlocks(event.message ?? item.content), echo: true }
    case 'task_started':
      return { type: 'turn', id: idOf(event.turn_id), model: undefined }
    case 'token_count':
      if (!isObject(event.info)) return null
      return {
        type: 'tokens',
        total: usageOf(event.info.total_token_usage),
        last: usageOf(event.info.last_token_usage ?? event.info.total_token_usage),
      }
    case 'thread_rolled_back':
      return { type: 'rollback', turns: countOf(event.num_turns) }
    case 'entered_review_mode':
    case 'collab_agent_spawn_end':
      return { type: 'spawn', thread: idOf(event.new_thread_id) }
    case 'thread_name_updated':
      return { type: 'title', title: stringOf(event.thread_name) }
    default:
      return null
  }
}

function compactionSaid(payload: JsonObject): ParsedEntry {
  const summary = textBlocks(payload.message)
  const kept = itemsOf(payload.replacement_history).flatMap((item) => {
    const parsed = itemSaid(fieldsOf(item))
    if (parsed?.type === 'result') return [{ kind: 'prompt' as const, blocks: parsed.content, results: [] }]
    if (parsed?.type !== 'prompt' && parsed?.type !== 'reply') return []
    // The history that replaces the old one ends with the summary itself.
    return textOf(parsed.blocks) === payload.message
      ? []
      : [{ kind: parsed.type, blocks: parsed.blocks, results: [] }]
  })
  return { type: 'summary', blocks: [...summary, ...quoteKept(kept)] }
}

/** Old logs have no envelope: each line is an item. */
export function parseEntry(entry: JsonObject): ParsedEntry | null {
  if (!isObject(entry.payload)) return itemSaid(entry)
  const { payload } = entry
  switch (entry.type) {
    case 'response_item':
      return itemSaid(payload)
    case 'event_msg':
      return eventSaid(payload)
    case 'compacted':
      return compactionSaid(payload)
    case 'turn_context':
      return { type: 'turn', id: idOf(payload.turn_id), model: stringOf(payload.model) }
    default:
      return null
  }
}
