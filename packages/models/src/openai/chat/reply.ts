import type { Block, ThinkingReplay } from '@anabranch/core'
import type OpenAI from 'openai'
import { NO_USAGE } from '../../pricing/cost.ts'
import { brokenReply } from '../../protocol/errors.ts'
import type { BilledUsage, ModelReply, StreamOptions } from '../../protocol/provider.ts'
import { parseCallInput } from '../../protocol/replayable.ts'
import { reportedCost } from '../../protocol/reported-cost.ts'

type Detail = NonNullable<ThinkingReplay['details']>[number]
type CallPart = OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall & { extra_content?: unknown }
type WireUsage = OpenAI.CompletionUsage & { prompt_cache_hit_tokens?: number }

/** Mistral's content is a list of these when the model thinks. */
interface ContentChunk {
  text?: string
  thinking?: ContentChunk[]
}

interface Delta {
  content?: string | ContentChunk[] | null
  refusal?: string | null
  tool_calls?: CallPart[]
  /** llama.cpp and DeepSeek. */
  reasoning_content?: string
  /** Ollama, vLLM, Groq, Cerebras and OpenRouter. */
  reasoning?: string
  /** OpenRouter. */
  reasoning_details?: Detail[]
  /** Gemini. */
  extra_content?: unknown
}

interface Call {
  index: number
  id: string
  name: string
  json: string
  extra?: unknown
}

const STOP_REASONS: Readonly<Record<string, string>> = {
  stop: 'end_turn',
  eos: 'end_turn',
  tool_calls: 'tool_use',
  function_call: 'tool_use',
  length: 'max_tokens',
  model_length: 'model_context_window_exceeded',
  content_filter: 'refusal',
  insufficient_system_resource: 'error',
  'function_call_filter: MALFORMED_FUNCTION_CALL': 'error',
}

export async function readChatStream(
  chunks: AsyncIterable<OpenAI.ChatCompletionChunk & { x_groq?: { usage?: WireUsage } }>,
  model: string,
  options: StreamOptions,
): Promise<ModelReply> {
  const written = { text: '', thinking: '' }
  const calls: Call[] = []
  const replay: Omit<ThinkingReplay, 'model'> = {}
  let refusal = ''
  let usage: BilledUsage = NO_USAGE
  let finish: string | undefined
  let begun = false
  let isOllama = false

  for await (const chunk of chunks) {
    const reported = chunk.usage ?? chunk.x_groq?.usage
    if (reported) {
      usage = usageOf(reported)
      options.onUsage?.(usage)
    }
    isOllama ||= chunk.system_fingerprint === 'fp_ollama'
    const choice = chunk.choices?.[0]
    finish = choice?.finish_reason || finish
    const delta: Delta = choice?.delta ?? {}
    const { field, ...parts } = textsOf(delta)
    if (!begun && (parts.thinking || parts.text || delta.tool_calls?.length)) {
      begun = true
      options.onBegin?.()
    }
    for (const kind of ['thinking', 'text'] as const) {
      const part = parts[kind]
      if (!part) continue
      written[kind] += part
      options.onDelta(kind, part)
    }
    if (parts.thinking) replay.field ??= field
    if (delta.extra_content) replay.extra = delta.extra_content
    for (const detail of delta.reasoning_details ?? [])
      replay.details = extended(replay.details ?? [], detail)
    refusal += delta.refusal ?? ''
    for (const part of delta.tool_calls ?? []) extendCalls(calls, part)
  }
  options.signal.throwIfAborted()
  if (!finish) throw brokenReply('The reply ended before it was complete.')

  const stopReason = refusal ? 'refusal' : (STOP_REASONS[finish] ?? finish)
  const blocks: Block[] = []
  if (calls.some(({ extra }) => extra)) replay.callExtras = calls.map(({ extra }) => extra ?? null)
  if (Object.keys(replay).length > 0) {
    blocks.push({ type: 'thinking', thinking: written.thinking, signature: '', replay: { model, ...replay } })
  }
  blocks.push({ type: 'text', text: written.text })
  for (const { id, name, json } of calls) {
    const input = parseCallInput(json, stopReason)
    if (input) blocks.push({ type: 'tool_use', id, name, input })
  }
  return { blocks, stopReason, stopDetail: refusal || undefined, usage, isOllama }
}

function textsOf({ content, reasoning, reasoning_content }: Delta) {
  if (Array.isArray(content)) {
    const joined = (chunks: ContentChunk[]) => chunks.map(({ text }) => text).join('')
    const thinking = joined(content.flatMap((chunk) => chunk.thinking ?? []))
    return { field: 'content' as const, thinking, text: joined(content) }
  }
  // vLLM has sent both names, and reads only the newer one.
  const field = reasoning ? ('reasoning' as const) : ('reasoning_content' as const)
  return { field, thinking: reasoning || reasoning_content, text: content }
}

/** A detail's text comes in pieces, and its signature in the last. It has to go back whole. */
function extended(details: Detail[], part: Detail): Detail[] {
  const last = details.at(-1)
  const key =
    part.type === 'reasoning.text' ? 'text' : part.type === 'reasoning.summary' ? 'summary' : undefined
  if (!last || !key || last.type !== part.type || last.index !== part.index || last.signature) {
    return [...details, part]
  }
  const given = Object.fromEntries(Object.entries(part).filter(([, value]) => value))
  return details.with(-1, { ...last, ...given, [key]: `${last[key] ?? ''}${part[key] ?? ''}` })
}

function extendCalls(calls: Call[], part: CallPart): void {
  let call = calls.findLast(({ index }) => index === part.index)
  if (!call || beginsAnother(call, part)) {
    call = { index: part.index, id: '', name: '', json: '' }
    calls.push(call)
  }
  call.id ||= part.id ?? ''
  call.name ||= part.function?.name ?? ''
  call.extra ??= part.extra_content
  // Some servers send the input itself, not its JSON.
  const input: unknown = part.function?.arguments ?? ''
  call.json += typeof input === 'string' ? input : JSON.stringify(input)
}

/** Some servers give every call index 0 and tell them apart by id. Others give neither, and send each call whole. */
function beginsAnother(call: Call, part: CallPart): boolean {
  if (part.id && call.id) return part.id !== call.id
  return part.index === undefined && !call.id && Boolean(part.function?.name && call.name)
}

/** Here, unlike in the Messages API, the prompt's count includes what was cached. */
function usageOf(usage: WireUsage): BilledUsage {
  const prompt = usage.prompt_tokens ?? 0
  const cacheRead = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0
  const cacheWrite = usage.prompt_tokens_details?.cache_write_tokens ?? 0
  // Gemini counts thinking in the total alone, and bills it as output.
  const output = Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - prompt)
  const input = Math.max(0, prompt - cacheRead - cacheWrite)
  return { input, output, cacheRead, cacheWrite, ...reportedCost(usage) }
}
