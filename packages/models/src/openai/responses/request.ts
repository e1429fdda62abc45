import type { Block, Frozen } from '@anabranch/core'
import type OpenAI from 'openai'
import type { OptionalField } from '../../protocol/dialect.ts'
import { dataUrl, resultText, shortId } from '../../protocol/openai-blocks.ts'
import type { ModelRequest, RemoteOptions } from '../../protocol/provider.ts'

type Item = OpenAI.Responses.ResponseInputItem
type Part = OpenAI.Responses.ResponseInputText | OpenAI.Responses.ResponseInputImage

const SMALLEST_LIMIT = 16

/** Nothing is stored on the server: the record holds the reasoning, encrypted, so that any step can be forked. */
export function responsesBody(
  { settings, messages }: ModelRequest,
  { dialect, maxTokens, markers, cacheKey }: RemoteOptions,
): OpenAI.Responses.ResponseCreateParamsStreaming {
  const { model, effort } = settings
  const takes = (field: OptionalField) => !dialect.refuses.includes(field)
  const tools = settings.tools.map(({ name, description, input_schema }) => ({
    type: 'function' as const,
    name,
    description,
    parameters: input_schema,
    // The default here is strict, which makes every optional argument required.
    strict: false,
  }))

  const input = messages.flatMap(({ role, content }, message) => {
    if (role === 'assistant') return replyItems(content, model, takes('phase'))
    // The server marks the request's end by itself.
    const isEnd = (block: number) => message === messages.length - 1 && block === content.length - 1
    const isMarked = (block: number) =>
      takes('prompt_cache_breakpoint') &&
      !isEnd(block) &&
      markers?.blocks.some((at) => at.message === message && at.block === block)
    return content.flatMap((block, index) => userItem(block, Boolean(isMarked(index))))
  })

  return {
    model,
    stream: true,
    store: false,
    max_output_tokens: Math.max(maxTokens, SMALLEST_LIMIT),
    ...(takes('include') && { include: ['reasoning.encrypted_content'] }),
    ...((effort || takes('reasoning')) && {
      reasoning: { effort, ...(takes('summary') && { summary: 'auto' }) },
    }),
    ...(cacheKey && takes('prompt_cache_key') && { prompt_cache_key: cacheKey }),
    ...(settings.system && { instructions: settings.system }),
    ...(tools.length > 0 && { tools }),
    input,
  }
}

function replyItems(blocks: Frozen<Block[]>, model: string, takesPhase: boolean): Item[] {
  // Without a phase, the model takes what it said before a call for its final answer.
  const phase = blocks.some(({ type }) => type === 'tool_use') ? 'commentary' : 'final_answer'
  return blocks.flatMap((block): Item[] => {
    if (block.type === 'text')
      return [{ role: 'assistant', content: block.text, ...(takesPhase && { phase }) }]
    if (block.type === 'tool_use') {
      const { id, name, input } = block
      return [{ type: 'function_call', call_id: shortId(id), name, arguments: JSON.stringify(input) }]
    }
    if (block.type !== 'thinking' || block.replay?.model !== model || !block.replay.item) return []
    const summary = block.thinking ? [{ type: 'summary_text', text: block.thinking }] : []
    // With its id, the server would look for the stored item that followed it.
    return [{ type: 'reasoning', summary, ...block.replay.item } as OpenAI.Responses.ResponseReasoningItem]
  })
}

/** Each block is an item of its own, so that a fork's instruction leaves every shared item as it was. */
function userItem(block: Frozen<Block>, isMarked: boolean): Item[] {
  const marked = (parts: Part[]) =>
    parts.map((part, index) =>
      isMarked && index === parts.length - 1
        ? { ...part, prompt_cache_breakpoint: { mode: 'explicit' as const } }
        : part,
    )
  if (block.type === 'tool_result') {
    const images = block.content.filter(({ type }) => type === 'image').flatMap(partOf)
    const output = marked([{ type: 'input_text', text: resultText(block) }, ...images])
    return [{ type: 'function_call_output', call_id: shortId(block.tool_use_id), output }]
  }
  const content = marked(partOf(block))
  return content.length > 0 ? [{ role: 'user', content }] : []
}

function partOf(block: Frozen<Block>): Part[] {
  if (block.type === 'text') return [{ type: 'input_text', text: block.text }]
  return block.type === 'image' ? [{ type: 'input_image', image_url: dataUrl(block), detail: 'auto' }] : []
}
