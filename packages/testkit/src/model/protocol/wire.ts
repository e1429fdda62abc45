// The shapes on the wire, kept loose: a request is checked against them, and may not fit.

export interface Marker {
  type: string
  ttl?: string
}

export interface WireBlock {
  type: string
  text?: string
  thinking?: string
  signature?: string
  data?: string
  id?: string
  name?: string
  input?: unknown
  tool_use_id?: string
  content?: string | WireBlock[]
  is_error?: boolean
  citations?: WireBlock[] | null
  url?: string
  encrypted_content?: string
  encrypted_index?: string
  source?: { type: string; media_type?: string; data?: string }
  cache_control?: Marker | null
}

export interface WireMessage {
  role: string
  content: string | WireBlock[]
}

export interface WireTool {
  name: string
  type?: string | null
  input_schema?: Record<string, unknown>
  strict?: boolean
  defer_loading?: boolean
  cache_control?: Marker | null
}

/** The parts of a request that the model reads. */
export interface Context {
  system?: string | WireBlock[]
  tools?: WireTool[]
  messages: WireMessage[]
}

export interface RequestBody extends Context {
  model: string
  max_tokens?: number
  stream?: boolean
  thinking?: { type: string; budget_tokens?: number; display?: string | null }
  tool_choice?: { type: string; name?: string }
  output_config?: { effort?: string | null; format?: unknown }
  cache_control?: Marker | null
  [parameter: string]: unknown
}

export function blocksOf(content: string | WireBlock[] | undefined): WireBlock[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])
}

export const isThinking = (block: WireBlock) =>
  block.type === 'thinking' || block.type === 'redacted_thinking'

export interface Speech {
  role: string
  blocks: WireBlock[]
  /** Where its first message stands in the request. */
  path: string
}

/** The API reads neighbouring messages of one role as one turn. */
export function speechesOf(messages: readonly WireMessage[]): Speech[] {
  const speeches: Speech[] = []
  messages.forEach(({ role, content }, index) => {
    const last = speeches.at(-1)
    if (last?.role === role) last.blocks.push(...blocksOf(content))
    else speeches.push({ role, blocks: [...blocksOf(content)], path: `messages.${index}` })
  })
  return speeches
}

/** Every block of the messages, with those inside tool results. */
export function everyBlock(messages: readonly WireMessage[]): WireBlock[] {
  return messages
    .flatMap((message) => blocksOf(message.content))
    .flatMap((block) => (block.type === 'tool_result' ? [block, ...blocksOf(block.content)] : [block]))
}
