import { demand, demandFields, demandObjects, isObject } from '../protocol/failure.ts'
import type { ChatMessage, ChatPart, Profile } from '../protocol/profile.ts'
import type { Context, RequestBody, WireBlock, WireMessage, WireTool } from '../protocol/wire.ts'

interface ChatTool {
  type?: string
  function?: { name: string; description?: string; parameters?: Record<string, unknown> }
}

const FIELDS: Record<string, string[]> = {
  system: ['role', 'content', 'name'],
  developer: ['role', 'content', 'name'],
  user: ['role', 'content', 'name'],
  assistant: ['role', 'content', 'name', 'refusal', 'tool_calls'],
  tool: ['role', 'content', 'tool_call_id'],
}

/** Checks the shape of a chat request, and gives it in the Messages API's. */
export function contextOf(body: RequestBody, profile: Profile): Context {
  demandObjects(body.messages, 'messages')
  const messages = (body.messages as ChatMessage[]).map((message, index) =>
    translateMessage(message, index, profile),
  )
  const opening = messages.findIndex(({ role }) => role !== 'system')
  demand(opening >= 0, 'messages', 'a user message is required')
  const lateSystem = messages.slice(opening).some(({ role }) => role === 'system')
  demand(!lateSystem, 'messages', 'system messages must come first')
  if (body.tools) {
    demandObjects(body.tools, 'tools')
    demand(body.tools.length > 0, 'tools', 'the list may not be empty')
  }
  return {
    system: messages.slice(0, opening).flatMap(({ content }) => content),
    tools: (body.tools as ChatTool[] | undefined)?.map(translateTool),
    messages: messages.slice(opening),
  }
}

function translateTool(tool: ChatTool, index: number): WireTool {
  demand(tool.type === 'function' && tool.function, `tools.${index}`, 'a function is required')
  const { parameters = { type: 'object' }, ...rest } = tool.function
  return { ...rest, input_schema: parameters }
}

function translateMessage(
  message: ChatMessage,
  index: number,
  profile: Profile,
): WireMessage & { content: WireBlock[] } {
  const { role, content, tool_calls: calls } = message
  const path = `messages.${index}`
  const fields = FIELDS[role]
  demand(fields, `${path}.role`, `unexpected "${role}"`)
  demandFields(message, path, role === 'assistant' ? [...fields, ...(profile.extraFields ?? [])] : fields)
  demand(calls?.length !== 0, `${path}.tool_calls`, 'the list may not be empty')
  demand(typeof content === 'string' || content?.length || calls, `${path}.content`, 'Field required')
  const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])
  const thinking = profile.readThinking?.(message)
  const blocks = parts.flatMap((part) =>
    thinking && part.type === 'thinking' ? [] : translatePart(part, role, `${path}.content`),
  )
  if (thinking) blocks.unshift({ type: 'thinking', thinking })
  if (role === 'tool') {
    return {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: message.tool_call_id, content: blocks }],
    }
  }
  const uses = (calls ?? []).map(({ id, type, function: called }): WireBlock => {
    demand(
      id && type === 'function' && called?.name,
      `${path}.tool_calls`,
      'id, type and function are required',
    )
    demand(id.length <= 40, `${path}.tool_calls`, 'an id may have at most 40 characters')
    return { type: 'tool_use', id, name: called.name, input: parseArguments(called.arguments, path) }
  })
  return { role: role === 'developer' ? 'system' : role, content: [...blocks, ...uses] }
}

// A client may join a turn's blocks into one text, and a prompt must still be told from the notes beside it.
const AROUND_NOTES = /\n\n(?=<(?:merge|edit|update)[\s>])|(?<=<\/(?:merge|edit|update)>)\n\n/

export const splitAroundNotes = (text: string) => text.split(AROUND_NOTES)

function translatePart(part: ChatPart, role: string, path: string): WireBlock[] {
  if (part.type === 'text' && typeof part.text === 'string') {
    demandFields(part, path, ['type', 'text'])
    const texts = role === 'user' ? splitAroundNotes(part.text) : [part.text]
    return texts.map((text) => ({ type: 'text', text }))
  }
  demand(
    part.type === 'image_url' && role === 'user',
    path,
    `"${part.type}" is not allowed in ${role} content`,
  )
  const [, mediaType, data] = /^data:(.+?);base64,(.+)$/.exec(part.image_url?.url ?? '') ?? []
  demand(data, path, 'an image must be a base64 data URL')
  return [{ type: 'image', source: { type: 'base64', media_type: mediaType, data } }]
}

function parseArguments(json: string | undefined, path: string): unknown {
  let input: unknown
  try {
    input = JSON.parse(json ?? '')
  } catch {
    input = null
  }
  demand(isObject(input), `${path}.tool_calls`, 'arguments must be a JSON object, as a string')
  return input
}
