import type { Block, Usage } from '@anabranch/core'
import type OpenAI from 'openai'
import { NO_USAGE } from '../pricing/cost.ts'
import { brokenReply } from '../protocol/errors.ts'
import type { ModelReply, StreamOptions } from '../protocol/provider.ts'
import { parseCallInput } from '../protocol/replayable.ts'

/** llama.cpp and DeepSeek use the first name for thinking; Ollama, vLLM and OpenRouter the second. */
type Delta = OpenAI.ChatCompletionChunk.Choice.Delta & { reasoning_content?: string; reasoning?: string }

type CallPart = OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall

interface Call {
  index: number
  id: string
  name: string
  json: string
}

const STOP_REASONS: Readonly<Record<string, string>> = {
  stop: 'end_turn',
  eos: 'end_turn',
  tool_calls: 'tool_use',
  function_call: 'tool_use',
  length: 'max_tokens',
  content_filter: 'refusal',
}

export async function readChatStream(
  chunks: AsyncIterable<OpenAI.ChatCompletionChunk>,
  options: StreamOptions,
): Promise<ModelReply> {
  const written = { text: '', thinking: '' }
  const calls: Call[] = []
  let refusal = ''
  let usage = NO_USAGE
  let finish: string | undefined
  let begun = false

  for await (const chunk of chunks) {
    if (chunk.usage) {
      usage = usageOf(chunk.usage)
      options.onUsage?.(usage)
    }
    const choice = chunk.choices?.[0]
    finish = choice?.finish_reason || finish
    const delta: Delta = choice?.delta ?? {}
    const parts = { thinking: delta.reasoning_content ?? delta.reasoning, text: delta.content }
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
    refusal += delta.refusal ?? ''
    for (const part of delta.tool_calls ?? []) extendCalls(calls, part)
  }
  options.signal.throwIfAborted()
  if (!finish) throw brokenReply('The reply ended before it was complete.')

  const stopReason = refusal ? 'refusal' : (STOP_REASONS[finish] ?? finish)
  const blocks: Block[] = []
  if (written.thinking) blocks.push({ type: 'thinking', thinking: written.thinking, signature: '' })
  blocks.push({ type: 'text', text: written.text })
  for (const { id, name, json } of calls) {
    const input = parseCallInput(json, stopReason)
    if (input) blocks.push({ type: 'tool_use', id, name, input })
  }
  return { blocks, stopReason, stopDetail: refusal || undefined, usage }
}

function extendCalls(calls: Call[], part: CallPart): void {
  let call = calls.findLast(({ index }) => index === part.index)
  if (!call || beginsAnother(call, part)) {
    call = { index: part.index, id: '', name: '', json: '' }
    calls.push(call)
  }
  call.id ||= part.id ?? ''
  call.name ||= part.function?.name ?? ''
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
function usageOf(usage: OpenAI.CompletionUsage): Usage {
  const cacheRead = usage.prompt_tokens_details?.cached_tokens ?? 0
  const cacheWrite = usage.prompt_tokens_details?.cache_write_tokens ?? 0
  const input = Math.max(0, (usage.prompt_tokens ?? 0) - cacheRead - cacheWrite)
  return { input, output: usage.completion_tokens ?? 0, cacheRead, cacheWrite }
}
