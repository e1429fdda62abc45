import type { Block } from '@anabranch/core'
import type OpenAI from 'openai'
import { APIError } from 'openai'
import { NO_USAGE } from '../../pricing/cost.ts'
import { brokenReply } from '../../protocol/errors.ts'
import type { BilledUsage, ModelReply, StreamOptions } from '../../protocol/provider.ts'
import { parseCallInput } from '../../protocol/replayable.ts'
import { reportedCost } from '../../protocol/reported-cost.ts'

type Item = OpenAI.Responses.ResponseOutputItem

const STOP_REASONS: Readonly<Record<string, string>> = {
  max_output_tokens: 'max_tokens',
  content_filter: 'refusal',
}

export async function readResponseStream(
  events: AsyncIterable<OpenAI.Responses.ResponseStreamEvent>,
  model: string,
  options: StreamOptions,
): Promise<ModelReply> {
  const streamed: Item[] = []
  let last: OpenAI.Responses.Response | undefined
  let begun = false

  for await (const event of events) {
    switch (event.type) {
      case 'response.output_item.added':
        if (!begun) options.onBegin?.()
        begun = true
        break
      case 'response.output_text.delta':
        options.onDelta('text', event.delta)
        break
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        options.onDelta('thinking', event.delta)
        break
      case 'response.output_item.done':
        streamed.push(event.item)
        break
      case 'response.completed':
      case 'response.incomplete':
      case 'response.failed':
        last = event.response
        break
      case 'error':
        throw new APIError(undefined, event, undefined, undefined)
    }
  }
  options.signal.throwIfAborted()
  if (!last) throw brokenReply('The reply ended before it was complete.')
  const usage = last.usage ? usageOf(last.usage) : NO_USAGE
  options.onUsage?.(usage)
  if (last.error) throw new APIError(undefined, last.error, undefined, undefined)

  const items = last.output?.length ? last.output : streamed
  const refusal = items
    .flatMap((item) => (item.type === 'message' ? item.content : []))
    .find((part) => part.type === 'refusal')?.refusal
  const ended = items.some(({ type }) => type === 'function_call') ? 'tool_use' : 'end_turn'
  const isWhole = last.status !== 'incomplete' && last.status !== 'failed'
  const cut = STOP_REASONS[last.incomplete_details?.reason ?? ''] ?? 'error'
  const stopReason = refusal ? 'refusal' : isWhole ? ended : cut
  return {
    blocks: items.flatMap((item) => blocksOf(item, model, stopReason)),
    stopReason,
    stopDetail: refusal,
    usage,
  }
}

function blocksOf(item: Item, model: string, stopReason: string): Block[] {
  if (item.type === 'message') {
    return item.content.flatMap((part) =>
      part.type === 'output_text' ? { type: 'text', text: part.text } : [],
    )
  }
  if (item.type === 'reasoning') {
    const { encrypted_content, summary = [], content } = item
    const thinking = [...summary, ...(content ?? [])].map(({ text }) => text).join('\n\n')
    const replay = { model, ...(encrypted_content && { item: { encrypted_content } }) }
    return [{ type: 'thinking', thinking, signature: '', replay }]
  }
  if (item.type !== 'function_call') return []
  const input = parseCallInput(item.arguments, stopReason)
  return input ? [{ type: 'tool_use', id: item.call_id, name: item.name, input }] : []
}

function usageOf(usage: OpenAI.Responses.ResponseUsage): BilledUsage {
  const cacheRead = usage.input_tokens_details?.cached_tokens ?? 0
  const cacheWrite = usage.input_tokens_details?.cache_write_tokens ?? 0
  const input = Math.max(0, usage.input_tokens - cacheRead - cacheWrite)
  return { input, output: usage.output_tokens, cacheRead, cacheWrite, ...reportedCost(usage) }
}
