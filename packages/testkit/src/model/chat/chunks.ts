import type { ApiFailure } from '../protocol/failure.ts'
import type { Profile } from '../protocol/profile.ts'
import type { Wording } from '../protocol/protocol.ts'
import type { BilledUsage } from '../protocol/request.ts'
import type { WireBlock } from '../protocol/wire.ts'

const FINISH_REASONS: Record<string, string> = {
  end_turn: 'stop',
  stop_sequence: 'stop',
  tool_use: 'tool_calls',
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'content_filter',
}

const finishReason = (reason: string) => FINISH_REASONS[reason] ?? reason

const event = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`

export function errorBody({ message, type, code, status }: ApiFailure) {
  return { error: { message, type, param: null, code: code ?? (status === 401 ? 'invalid_api_key' : null) } }
}

function wireUsage({ input, output, cacheRead }: BilledUsage) {
  return {
    prompt_tokens: input + cacheRead,
    completion_tokens: output,
    total_tokens: input + cacheRead + output,
    prompt_tokens_details: { cached_tokens: cacheRead },
  }
}

const wireCall = ({ id, name }: WireBlock, json: string) => ({
  id,
  type: 'function',
  function: { name, arguments: json },
})

function wholeMessage(blocks: readonly WireBlock[]) {
  const reasoning = blocks.map(({ thinking }) => thinking).join('')
  const calls = blocks.filter(({ type }) => type === 'tool_use')
  return {
    role: 'assistant',
    content: blocks.map(({ text }) => text).join('') || null,
    refusal: null,
    ...(reasoning && { reasoning_content: reasoning }),
    ...(calls.length > 0 && { tool_calls: calls.map((call) => wireCall(call, JSON.stringify(call.input))) }),
  }
}

export function chatChunks(
  id: string,
  model: string,
  usage: BilledUsage,
  streamsUsage: boolean,
  profile: Profile,
): Wording {
  const head = {
    id,
    model,
    created: 0,
    object: 'chat.completion.chunk',
    system_fingerprint: profile.fingerprint,
  }
  const chunk = (delta: object, finish: string | null = null) =>
    event({ ...head, choices: [{ index: 0, delta, finish_reason: finish }] })
  const { decorateCall = (call) => call, thinkingDelta = (text) => ({ reasoning_content: text }) } = profile
  let callIndex = -1
  return {
    start: () => chunk({ role: 'assistant', content: '' }),
    blockStart: (block) =>
      block.type === 'tool_use'
        ? chunk({ tool_calls: [{ index: ++callIndex, ...decorateCall(wireCall(block, ''), callIndex) }] })
        : '',
    blockDelta({ type }, _, text) {
      if (type === 'tool_use')
        return chunk({ tool_calls: [{ index: callIndex, function: { arguments: text } }] })
      return chunk(type === 'text' ? { content: text } : thinkingDelta(text))
    },
    blockStop: (block) =>
      block.type === 'thinking' && profile.thinkingEnd ? chunk(profile.thinkingEnd(block)) : '',
    stop(reason) {
      const counts = { ...wireUsage(usage), ...profile.usage?.(usage) }
      const totals = streamsUsage || profile.usage ? event({ ...head, choices: [], usage: counts }) : ''
      return `${chunk({}, finishReason(reason))}${totals}data: [DONE]\n\n`
    },
    error: (failure) => event(errorBody(failure)),
    whole: (blocks, reason) => ({
      ...head,
      object: 'chat.completion',
      choices: [{ index: 0, message: wholeMessage(blocks), finish_reason: finishReason(reason) }],
      usage: wireUsage(usage),
    }),
  }
}
