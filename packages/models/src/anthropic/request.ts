import type { Block, Frozen } from '@anabranch/core'
import type Anthropic from '@anthropic-ai/sdk'
import { factsOf, isClaude } from '../pricing/catalog.ts'
import type { Markers, ModelRequest } from '../protocol/provider.ts'
import { withoutAbandonedCalls } from './server-calls.ts'

/** Other servers' models do not sign their thinking, and Claude refuses it. */
const isUnsigned = (block: Frozen<Block>) => block.type === 'thinking' && !block.signature

export function messagesBody(
  { settings, messages }: ModelRequest,
  maxTokens: number,
  markers?: Markers,
): Anthropic.MessageCreateParamsStreaming {
  const lifetime = markers?.ttl === '1h' ? { ttl: markers.ttl } : {}
  const marker = { cache_control: { type: 'ephemeral' as const, ...lifetime } }
  const tools = [...settings.tools, ...(settings.serverTools ?? [])]
  const needsSignatures = isClaude(settings.model)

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
    needsSignatures && message.content.some(isUnsigned)
      ? { ...message, content: message.content.filter((block) => !isUnsigned(block)) }
      : message,
  )

  return {
    model: settings.model,
    max_tokens: maxTokens,
    stream: true,
    ...(factsOf(settings.model).thinks && { thinking: { type: 'adaptive', display: 'summarized' } }),
    ...(settings.effort && { output_config: { effort: settings.effort } }),
    ...(tools.length > 0 && { tools: tools as Anthropic.ToolUnion[] }),
    ...(settings.system && {
      system: [{ type: 'text', text: settings.system, ...(markers?.system && marker) }],
    }),
    messages: withoutAbandonedCalls(signed) as Anthropic.MessageParam[],
  }
}
