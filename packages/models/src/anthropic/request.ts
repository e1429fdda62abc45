import type { Block, Frozen } from '@anabranch/core'
import type Anthropic from '@anthropic-ai/sdk'
import { isClaude } from '../pricing/catalog.ts'
import type { ModelRequest, RemoteOptions } from '../protocol/provider.ts'
import { withoutAbandonedCalls } from './server-calls.ts'

export function messagesBody(
  { settings, messages }: ModelRequest,
  { maxTokens, markers, thinks, dialect }: RemoteOptions,
): Anthropic.MessageCreateParamsStreaming {
  const lifetime = markers?.ttl === '1h' ? { ttl: markers.ttl } : {}
  const marker = { cache_control: { type: 'ephemeral' as const, ...lifetime } }
  const tools = [...settings.tools, ...(settings.serverTools ?? [])]
  // Claude refuses thinking that is not signed, and no server knows what to do with another protocol's.
  const isForeign = (block: Frozen<Block>) =>
    block.type === 'thinking' &&
    (block.replay !== undefined || (!block.signature && isClaude(settings.model)))

  // Messages that need no change are sent as they are, so that forks share them.
  const sent = [...messages]
  for (const at of markers?.blocks ?? []) {
    const message = sent[at.message]
    if (!message) continue
    const content = message.content.map((block, index) =>
      index === at.block ? { ...block, ...marker } : block,
    )
    sent[at.message] = { ...message, content }
  }
  const signed = sent.map((message) =>
    message.content.some(isForeign)
      ? { ...message, content: message.content.filter((block) => !isForeign(block)) }
      : message,
  )

  return {
    model: settings.model,
    max_tokens: maxTokens,
    stream: true,
    ...(thinks &&
      !dialect.refuses.includes('thinking') && { thinking: { type: 'adaptive', display: 'summarized' } }),
    ...(settings.effort && { output_config: { effort: settings.effort } }),
    ...(tools.length > 0 && { tools: tools as Anthropic.ToolUnion[] }),
    ...(settings.system && {
      system: [{ type: 'text', text: settings.system, ...(markers?.system && marker) }],
    }),
    messages: withoutAbandonedCalls(signed) as Anthropic.MessageParam[],
  }
}
