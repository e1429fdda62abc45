import { digest } from '../protocol/digest.ts'
import type { Wording } from '../protocol/protocol.ts'
import type { BilledUsage } from '../protocol/request.ts'
import type { WireBlock } from '../protocol/wire.ts'
import type { DeclaredTool } from './context.ts'

const INCOMPLETE: Record<string, string> = {
  max_tokens: 'max_output_tokens',
  model_context_window_exceeded: 'max_output_tokens',
  refusal: 'content_filter',
}

function wireUsage({ input, output, cacheRead, cacheWrite }: BilledUsage) {
  const prompt = input + cacheRead + cacheWrite
  return {
    input_tokens: prompt,
    input_tokens_details: { cached_tokens: cacheRead, cache_write_tokens: cacheWrite },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: prompt + output,
  }
}

export function responseEvents(
  id: string,
  model: string,
  usage: BilledUsage,
  tools: DeclaredTool[],
): Wording {
  const output: object[] = []
  let sequence = 0
  let written = ''
  const event = (type: string, data: object) =>
    `event: ${type}\ndata: ${JSON.stringify({ type, sequence_number: sequence++, ...data })}\n\n`
  const response = (status: string, rest: object = {}) => ({
    id,
    object: 'response',
    created_at: 0,
    model,
    status,
    output,
    ...rest,
  })
  const finished = (reason: string) =>
    INCOMPLETE[reason]
      ? response('incomplete', {
          incomplete_details: { reason: INCOMPLETE[reason] },
          usage: wireUsage(usage),
        })
      : response('completed', { usage: wireUsage(usage) })

  /** The block as an item, with its content once it is `done`. */
  function itemOf(block: WireBlock, index: number, done: boolean) {
    const key = digest(id, index)
    const status = done ? 'completed' : 'in_progress'
    if (block.type === 'text') {
      const content = done ? [{ type: 'output_text', text: block.text, annotations: [] }] : []
      return { id: `msg_${key}`, type: 'message', role: 'assistant', status, content }
    }
    if (block.type !== 'tool_use') {
      const summary = done && block.thinking ? [{ type: 'summary_text', text: block.thinking }] : []
      return {
        id: `rs_${key}`,
        type: 'reasoning',
        summary,
        encrypted_content: done ? block.signature : undefined,
      }
    }
    const { type, namespace } = tools.find(({ name }) => name === block.name) ?? {}
    const call = { status, call_id: block.id, name: block.name, namespace }
    if (type !== 'custom')
      return { ...call, id: `fc_${key}`, type: 'function_call', arguments: done ? written : '' }
    const input = done ? (block.input as { input?: string }).input : ''
    return { ...call, id: `ctc_${key}`, type: 'custom_tool_call', input }
  }

  return {
    start: () => event('response.created', { response: response('in_progress') }),
    blockStart(block, index) {
      written = ''
      const item = itemOf(block, index, false)
      const at = { item_id: item.id, output_index: index }
      const added = event('response.output_item.added', { output_index: index, item })
      if (block.type === 'text') {
        const part = { type: 'output_text', text: '', annotations: [] }
        return added + event('response.content_part.added', { ...at, content_index: 0, part })
      }
      if (!block.thinking) return added
      const part = { type: 'summary_text', text: '' }
      return added + event('response.reasoning_summary_part.added', { ...at, summary_index: 0, part })
    },
    blockDelta(block, index, delta) {
      written += delta
      const { id: item_id, type } = itemOf(block, index, false)
      const at = { item_id, output_index: index, delta }
      if (type === 'message') return event('response.output_text.delta', { ...at, content_index: 0 })
      if (type === 'reasoning')
        return event('response.reasoning_summary_text.delta', { ...at, summary_index: 0 })
      return type === 'function_call' ? event('response.function_call_arguments.delta', at) : ''
    },
    blockStop(block, index) {
      const item = itemOf(block, index, true)
      output.push(item)
      return event('response.output_item.done', { output_index: index, item })
    },
    stop(reason) {
      const last = finished(reason)
      return event(`response.${last.status}`, { response: last })
    },
    error: ({ code, type, message }) =>
      event('response.failed', { response: response('failed', { error: { code: code ?? type, message } }) }),
    whole: (_, reason) => finished(reason),
  }
}
