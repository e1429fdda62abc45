import { hash } from 'node:crypto'
import { type Block, type Frozen, type Message, textOf } from '@anabranch/core'
import type OpenAI from 'openai'
import type { ModelRequest } from '../protocol/provider.ts'

type ChatMessage = OpenAI.ChatCompletionMessageParam
type Blocks = Frozen<Block[]>

const MAX_ID_LENGTH = 40

/** OpenAI refuses a longer id, which another server or an imported log may have left in the record. */
const wireId = (id: string) => (id.length > MAX_ID_LENGTH ? hash('sha256', id).slice(0, MAX_ID_LENGTH) : id)

const translated = new WeakMap<Frozen<Message>, ChatMessage[]>()

/** These servers cache prefixes by themselves, so there are no markers. */
export function chatBody({ settings, messages }: ModelRequest): OpenAI.ChatCompletionCreateParamsStreaming {
  const system: ChatMessage[] = settings.system ? [{ role: 'system', content: settings.system }] : []
  const tools = settings.tools.map(({ name, description, input_schema }) => ({
    type: 'function' as const,
    function: { name, description, parameters: input_schema },
  }))
  return {
    model: settings.model,
    stream: true,
    stream_options: { include_usage: true },
    ...(settings.effort && { reasoning_effort: settings.effort }),
    ...(tools.length > 0 && { tools }),
    messages: [...system, ...messages.flatMap(translate)],
  }
}

function translate(message: Frozen<Message>): ChatMessage[] {
  let result = translated.get(message)
  if (!result) {
    result = message.role === 'assistant' ? [assistantTurn(message.content)] : userTurns(message.content)
    translated.set(message, result)
  }
  return result
}

function assistantTurn(blocks: Blocks): ChatMessage {
  const calls = blocks
    .filter((block) => block.type === 'tool_use')
    .map(({ id, name, input }) => ({
      id: wireId(id),
      type: 'function' as const,
      function: { name, arguments: JSON.stringify(input) },
    }))
  // Signed thinking is Claude's, and means nothing to another model.
  const reasoning = blocks.map((block) =>
    block.type === 'thinking' && !block.signature ? block.thinking : '',
  )
  return {
    role: 'assistant',
    content: textOf(blocks),
    ...(reasoning.some(Boolean) && { reasoning_content: reasoning.join('') }),
    ...(calls.length > 0 && { tool_calls: calls }),
  }
}

function userTurns(blocks: Blocks): ChatMessage[] {
  const results = blocks.filter((block) => block.type === 'tool_result')
  const turns: ChatMessage[] = results.map((result) => ({
    role: 'tool',
    tool_call_id: wireId(result.tool_use_id),
    content:
      (result.is_error ? 'Error: ' : '') + (textOf(result.content) || resultWithoutText(result.content)),
  }))
  // A tool's message holds only text, so its images follow in a user's.
  const images = results.flatMap((result) => result.content.filter((block) => block.type === 'image'))
  const rest = [...images, ...blocks.filter((block) => block.type !== 'tool_result')]
  if (rest.length === 0) return turns
  const content = rest.some((block) => block.type === 'image') ? rest.flatMap(contentPart) : textOf(rest)
  return [...turns, { role: 'user', content }]
}

const resultWithoutText = (content: Blocks) => (content.length > 0 ? 'The image follows.' : 'No output.')

function contentPart(block: Frozen<Block>): OpenAI.ChatCompletionContentPart[] {
  if (block.type === 'text') return [{ type: 'text', text: block.text }]
  if (block.type !== 'image' || block.source.type !== 'base64') return []
  return [
    { type: 'image_url', image_url: { url: `data:${block.source.media_type};base64,${block.source.data}` } },
  ]
}
