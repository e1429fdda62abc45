import type { Block } from '@anabranch/core'
import type Anthropic from '@anthropic-ai/sdk'
import { NO_USAGE } from '../pricing/cost.ts'
import { brokenReply } from '../protocol/errors.ts'
import type { BilledUsage, ModelReply, StreamOptions } from '../protocol/provider.ts'
import { parseCallInput } from '../protocol/replayable.ts'
import { reportedCost } from '../protocol/reported-cost.ts'

type StreamEvent = Anthropic.RawMessageStreamEvent

interface Draft {
  block: Anthropic.ContentBlock
  json: string
}

/** Builds a reply from raw events. The SDK's own helper would make a cut tool call look whole. */
export async function readMessageStream(
  events: AsyncIterable<StreamEvent> | Iterable<StreamEvent>,
  options: StreamOptions,
): Promise<ModelReply> {
  const drafts = new Map<number, Draft>()
  let usage = NO_USAGE
  let stop: Partial<Anthropic.RawMessageDeltaEvent.Delta> = {}
  let stopped = false

  for await (const event of events) {
    if (event.type === 'message_start' || event.type === 'message_delta') {
      usage = updated(usage, event.type === 'message_start' ? event.message?.usage : event.usage)
      options.onUsage?.(usage)
      if (event.type === 'message_delta' && event.delta?.stop_reason) stop = event.delta
    } else if (event.type === 'content_block_start') {
      if (drafts.size === 0) options.onBegin?.()
      drafts.set(event.index, { block: { ...event.content_block }, json: '' })
    } else if (event.type === 'content_block_delta') {
      const draft = drafts.get(event.index)
      if (!draft) throw brokenReply('The model server sent part of a block that it had not started.')
      extend(draft, event.delta, options)
    } else if (event.type === 'message_stop') {
      stopped = true
    }
  }
  // A raw stream ends silently on an abort and on an early end of the connection alike.
  options.signal.throwIfAborted()
  if (!stopped) throw brokenReply('The reply ended before it was complete.')

  const stopReason = stop.stop_reason ?? 'end_turn'
  const blocks = [...drafts.values()].flatMap((draft) => finished(draft, stopReason))
  return { blocks, stopReason, stopDetail: stop.stop_details?.explanation ?? undefined, usage }
}

/** For a server that answers a streaming request with one whole message. */
export function* eventsOf(message: Anthropic.Message): Generator<StreamEvent> {
  if (!Array.isArray(message.content)) throw brokenReply("The server's answer is not a Messages API reply.")
  yield { type: 'message_start', message }
  for (const [index, block] of message.content.entries()) {
    yield { type: 'content_block_start', index, content_block: block }
  }
  yield { type: 'message_delta', delta: message, usage: message.usage }
  yield { type: 'message_stop' }
}

function updated(
  usage: BilledUsage,
  reported: Partial<Anthropic.MessageDeltaUsage> | undefined,
): BilledUsage {
  const searches = reported?.server_tool_use?.web_search_requests || usage.searches
  return {
    ...(searches && { searches }),
    ...reportedCost(reported),
    input: reported?.input_tokens || usage.input,
    output: reported?.output_tokens || usage.output,
    cacheRead: reported?.cache_read_input_tokens || usage.cacheRead,
    cacheWrite: reported?.cache_creation_input_tokens || usage.cacheWrite,
  }
}

function extend(draft: Draft, delta: Anthropic.RawContentBlockDelta, options: StreamOptions): void {
  const { block } = draft
  if (delta.type === 'input_json_delta') {
    draft.json += delta.partial_json
  } else if (delta.type === 'text_delta' && block.type === 'text') {
    block.text = (block.text ?? '') + delta.text
    options.onDelta('text', delta.text)
  } else if (delta.type === 'citations_delta' && block.type === 'text') {
    block.citations = [...(block.citations ?? []), delta.citation]
  } else if (delta.type === 'thinking_delta' && block.type === 'thinking') {
    block.thinking = (block.thinking ?? '') + delta.thinking
    options.onDelta('thinking', delta.thinking)
  } else if (delta.type === 'signature_delta' && block.type === 'thinking') {
    block.signature = delta.signature
  }
}

function finished({ block, json }: Draft, stopReason: string): Block[] {
  if (block.type === 'text') return [{ ...block, text: block.text ?? '' }]
  if (block.type === 'thinking') {
    return [{ ...block, thinking: block.thinking ?? '', signature: block.signature ?? '' }]
  }
  if (block.type !== 'tool_use' && json === '') return [block as Block]
  const whole = block.type === 'tool_use' ? block.input : undefined
  const input = parseCallInput(json || JSON.stringify(whole ?? {}), stopReason)
  return input ? [{ ...block, input } as Block] : []
}
