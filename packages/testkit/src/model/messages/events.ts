import type { ApiFailure } from '../protocol/failure.ts'
import type { Wording } from '../protocol/protocol.ts'
import type { BilledUsage } from '../protocol/request.ts'
import type { WireBlock } from '../protocol/wire.ts'

const event = (data: { type: string; [field: string]: unknown }) =>
  `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`

export function errorBody({ type, message, code }: ApiFailure) {
  return { type: 'error', error: { type, message, ...(code && { details: { error_code: code } }) } }
}

function wireUsage(usage: BilledUsage) {
  return {
    input_tokens: usage.input,
    output_tokens: usage.output,
    cache_read_input_tokens: usage.cacheRead,
    cache_creation_input_tokens: usage.cacheWrite,
    ...(usage.searches && {
      server_tool_use: { web_search_requests: usage.searches, web_fetch_requests: 0 },
    }),
    cache_creation: {
      ephemeral_5m_input_tokens: usage.cacheWrite - usage.cacheWrite1h,
      ephemeral_1h_input_tokens: usage.cacheWrite1h,
    },
  }
}

function ending(reason: string | null) {
  const refusal = { type: 'refusal', category: null, explanation: 'The test asked for a refusal.' }
  return { stop_reason: reason, stop_sequence: null, stop_details: reason === 'refusal' ? refusal : null }
}

const EMPTIED: Record<string, Partial<WireBlock>> = {
  text: { text: '', citations: undefined },
  server_tool_use: { input: {} },
  thinking: { thinking: '', signature: '' },
  tool_use: { input: {} },
}

function deltaOf({ type }: WireBlock, text: string) {
  if (type.endsWith('tool_use')) return { type: 'input_json_delta', partial_json: text }
  return { type: `${type}_delta`, [type]: text }
}

export function messageEvents(id: string, model: string, usage: BilledUsage): Wording {
  const message = (content: readonly WireBlock[], reason: string | null) => ({
    id,
    type: 'message',
    role: 'assistant',
    model,
    content,
    ...ending(reason),
    usage: wireUsage(usage),
  })
  const delta = (index: number, change: object) =>
    event({ type: 'content_block_delta', index, delta: change })
  return {
    start: () => event({ type: 'message_start', message: message([], null) }) + event({ type: 'ping' }),
    blockStart: (block, index) =>
      event({ type: 'content_block_start', index, content_block: { ...block, ...EMPTIED[block.type] } }),
    blockDelta: (block, index, text) => delta(index, deltaOf(block, text)),
    blockStop: ({ signature, citations }, index) =>
      (citations ?? []).map((citation) => delta(index, { type: 'citations_delta', citation })).join('') +
      (signature ? delta(index, { type: 'signature_delta', signature }) : '') +
      event({ type: 'content_block_stop', index }),
    stop(reason) {
      const { cache_creation: _, ...totals } = wireUsage(usage)
      return (
        event({ type: 'message_delta', delta: ending(reason), usage: totals }) +
        event({ type: 'message_stop' })
      )
    },
    error: (failure) => event(errorBody(failure)),
    whole: message,
  }
}
