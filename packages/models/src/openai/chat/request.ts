import { hash } from 'node:crypto'
import { type Block, type Frozen, textOf } from '@anabranch/core'
import type OpenAI from 'openai'
import type { Dialect, OptionalField } from '../../protocol/dialect.ts'
import { dataUrl, resultText, shortId } from '../../protocol/openai-blocks.ts'
import type { ModelRequest, RemoteOptions } from '../../protocol/provider.ts'

type ChatMessage = OpenAI.ChatCompletionMessageParam
type Blocks = Frozen<Block[]>

/** Google's documented stand-in for a call that Gemini did not make. */
const UNSIGNED = { google: { thought_signature: 'skip_thought_signature_validator' } }

const wireId = (id: string, { strictTurns }: Dialect) =>
  strictTurns && !/^[a-zA-Z0-9]{9}$/.test(id) ? hash('sha256', id).slice(0, 9) : shortId(id)

/** These servers cache prefixes by themselves, so there are no markers. */
export function chatBody(
  { settings, messages }: ModelRequest,
  { dialect, maxTokens, thinks }: RemoteOptions,
): OpenAI.ChatCompletionCreateParamsStreaming {
  const { model, effort } = settings
  const turns: ChatMessage[] = settings.system ? [{ role: 'system', content: settings.system }] : []
  for (const { role, content } of messages) {
    turns.push(
      ...(role === 'assistant' ? [assistantTurn(content, model, dialect)] : userTurns(content, dialect)),
    )
  }
  const tools = settings.tools.map(({ name, description, input_schema }) => ({
    type: 'function' as const,
    function: { name, description, parameters: withoutKeywords(input_schema, dialect.unknownKeywords) },
  }))
  // Through OpenRouter, Claude thinks only when it is asked to.
  const asksToThink =
    thinks && !effort && model.startsWith('anthropic/') && !dialect.refuses.includes('reasoning')
  return {
    model,
    stream: true,
    [dialect.limitField]: maxTokens,
    ...(!dialect.refuses.includes('stream_options') && { stream_options: { include_usage: true } }),
    ...(effort && { reasoning_effort: effort }),
    ...(asksToThink && { reasoning: { enabled: true } }),
    ...(tools.length > 0 && { tools }),
    messages: turns,
  }
}

function withoutKeywords<Schema>(schema: Schema, keywords: readonly string[]): Schema {
  if (keywords.length === 0) return schema
  // The keys of `properties` are the names of arguments, which may be spelled like keywords.
  const argumentLists = new Set<unknown>()
  const json = JSON.stringify(schema, function (this: unknown, key, value: unknown) {
    if (argumentLists.has(this)) return value
    if (key === 'properties') argumentLists.add(value)
    return keywords.includes(key) ? undefined : value
  })
  return JSON.parse(json)
}

function assistantTurn(blocks: Blocks, model: string, dialect: Dialect): ChatMessage {
  // Signed thinking is Claude's, and no model is sent another's.
  const thoughts = blocks
    .filter((block) => block.type === 'thinking')
    .filter(({ signature, replay }) => !signature && (!replay || (replay.model === model && !replay.item)))
  const thinking = thoughts.map((block) => block.thinking).join('')
  const { field = 'reasoning_content', details, extra, callExtras } = thoughts[0]?.replay ?? {}
  const optional = (name: OptionalField, value: unknown) =>
    value && !dialect.refuses.includes(name) ? { [name]: value } : undefined

  const calls = blocks
    .filter((block) => block.type === 'tool_use')
    .map(({ id, name, input }, index) => ({
      id: wireId(id, dialect),
      type: 'function' as const,
      function: { name, arguments: JSON.stringify(input) },
      ...optional('extra_content', callExtras?.[index] ?? (index === 0 && dialect.signedCalls && UNSIGNED)),
    }))
  const text = textOf(blocks)
  const inContent = field === 'content' && thinking && !dialect.refuses.includes('thinking')
  const chunks = [
    { type: 'thinking', thinking: [{ type: 'text', text: thinking }] },
    ...(text ? [{ type: 'text', text }] : []),
  ]
  return {
    role: 'assistant',
    content: inContent ? (chunks as OpenAI.ChatCompletionContentPartText[]) : text,
    // An empty text does not count as thinking there.
    ...(dialect.alwaysThinking && { reasoning_content: thinking || ' ' }),
    // The details hold the text too, and OpenRouter reads only one of the two.
    ...(optional('reasoning_details', details) ??
      (field === 'content' ? undefined : (optional(field, thinking) ?? optional('reasoning', thinking)))),
    ...optional('extra_content', extra),
    ...(calls.length > 0 && { tool_calls: calls }),
  }
}

function userTurns(blocks: Blocks, dialect: Dialect): ChatMessage[] {
  const results = blocks.filter((block) => block.type === 'tool_result')
  const turns: ChatMessage[] = results.map((result) => ({
    role: 'tool',
    tool_call_id: wireId(result.tool_use_id, dialect),
    content: resultText(result),
  }))
  // A tool's message holds only text, so its images follow in a user's.
  const images = results.flatMap((result) => result.content.filter((block) => block.type === 'image'))
  const rest = [...images, ...blocks.filter((block) => block.type !== 'tool_result')]
  if (rest.length === 0) return turns
  if (dialect.strictTurns && turns.length > 0)
    turns.push({ role: 'assistant', content: 'I have the results.' })
  const content = rest.some((block) => block.type === 'image') ? rest.flatMap(contentPart) : textOf(rest)
  return [...turns, { role: 'user', content }]
}

function contentPart(block: Frozen<Block>): OpenAI.ChatCompletionContentPart[] {
  if (block.type === 'text') return [{ type: 'text', text: block.text }]
  return block.type === 'image' ? [{ type: 'image_url', image_url: { url: dataUrl(block) } }] : []
}
