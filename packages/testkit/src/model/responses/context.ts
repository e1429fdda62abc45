import { splitAroundNotes } from '../chat/context.ts'
import { checkTools } from '../messages/parameters.ts'
import { ApiFailure, demand, demandObjects } from '../protocol/failure.ts'
import type { Context, Marker, RequestBody, WireBlock, WireMessage, WireTool } from '../protocol/wire.ts'

interface Part {
  type: string
  text?: string
  image_url?: string
  prompt_cache_breakpoint?: { mode: string }
}

export interface DeclaredTool {
  type: string
  name?: string
  namespace?: string
  description?: string
  parameters?: Record<string, unknown>
  strict?: boolean
  tools?: DeclaredTool[]
}

interface Item {
  type?: string
  id?: string
  role?: string
  content?: string | Part[]
  summary?: Part[]
  encrypted_content?: string | null
  call_id?: string
  name?: string
  arguments?: string
  input?: string
  output?: string | Part[]
  tools?: DeclaredTool[]
}

export const BREAKPOINT: Marker = { type: 'ephemeral', ttl: '30m' }

/** The items of the server's own tools and of Codex's, which no script reads. */
const OPAQUE_ITEM = /^(web_search_call|tool_search_(call|output)|local_shell_call|compaction\w*|\w+_update)$/

function itemsOf({ input }: RequestBody): Item[] {
  if (typeof input === 'string') return [{ role: 'user', content: input }]
  demandObjects(input, 'input')
  return input as Item[]
}

/** Tools are declared beside the input or in it, alone or in a namespace. */
export function declaredTools(body: RequestBody): DeclaredTool[] {
  demandObjects(body.tools ?? [], 'tools')
  const added = itemsOf(body).flatMap((item) => (item.type === 'additional_tools' ? (item.tools ?? []) : []))
  return [...((body.tools ?? []) as DeclaredTool[]), ...added].flatMap((tool) =>
    tool.type === 'namespace'
      ? (tool.tools ?? []).map((inner) => ({ ...inner, namespace: tool.name }))
      : tool,
  )
}

/** Checks the shape of a Responses request, and gives it in the Messages API's. */
export function contextOf(body: RequestBody): Context {
  const messages = itemsOf(body).flatMap((item, index) => translateItem(item, `input[${index}]`))
  checkCalls(messages.flatMap(({ content }) => content))
  const opening = messages.findIndex(({ role }) => role !== 'system')
  demand(opening >= 0, 'input', 'a message is required')
  const instructions = body.instructions ? [{ type: 'text', text: String(body.instructions) }] : []
  return {
    system: [...instructions, ...messages.slice(0, opening).flatMap(({ content }) => content)],
    tools: declaredTools(body).map(translateTool),
    messages: messages.slice(opening),
  }
}

function translateTool({ type, name, description, parameters, strict }: DeclaredTool): WireTool {
  if (type !== 'function') return { type, name: name ?? type, description } as WireTool
  const tool = { name, description, strict, input_schema: parameters ?? { type: 'object' } } as WireTool
  checkTools([tool])
  return tool
}

function translateItem(item: Item, path: string): (WireMessage & { content: WireBlock[] })[] {
  const { type = 'message', call_id: id } = item
  if (type === 'additional_tools' || OPAQUE_ITEM.test(type)) return []
  if (type === 'message') {
    const role = item.role === 'developer' ? 'system' : item.role
    demand(role === 'system' || role === 'user' || role === 'assistant', `${path}.role`, 'Invalid value')
    return [{ role, content: translateContent(item.content, role, `${path}.content`) }]
  }
  if (type === 'agent_message') {
    // One of Codex's agents speaks to another. Nothing here is really encrypted.
    demandObjects(item.content, `${path}.content`)
    const parts = item.content as { text?: string; encrypted_content?: string }[]
    const text = parts.map((part) => part.text ?? part.encrypted_content).join('')
    return [{ role: 'user', content: [{ type: 'text', text }] }]
  }
  if (type === 'item_reference' || (type === 'reasoning' && item.id && !item.encrypted_content)) {
    const why = 'Items are not persisted when `store` is set to false.'
    throw new ApiFailure(404, `Item with id '${item.id}' not found. ${why}`)
  }
  if (type === 'reasoning') {
    demandObjects(item.summary, `${path}.summary`)
    const thinking = item.summary?.map(({ text }) => text).join('')
    const block = { type: 'thinking', thinking, signature: item.encrypted_content ?? undefined }
    return [{ role: 'assistant', content: [block] }]
  }
  demand(/^(function|custom_tool)_call(_output)?$/.test(type), `${path}.type`, `Invalid value: '${type}'`)
  demand(id && id.length <= 64, `${path}.call_id`, 'from 1 to 64 characters are required')
  if (type.endsWith('_output')) {
    const parts = translateContent(item.output, 'tool', `${path}.output`)
    const content = parts.map(({ cache_control: _, ...part }) => part)
    const marker = parts.at(-1)?.cache_control && { cache_control: BREAKPOINT }
    return [{ role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content, ...marker }] }]
  }
  const written = type === 'function_call' ? item.arguments : item.input
  demand(item.name && typeof written === 'string', path, 'a name and arguments are required')
  const input: unknown = type === 'function_call' ? JSON.parse(written) : { input: written }
  return [{ role: 'assistant', content: [{ type: 'tool_use', id, name: item.name, input }] }]
}

function translateContent(content: Item['content'], role: string, path: string): WireBlock[] {
  const textType = role === 'assistant' ? 'output_text' : 'input_text'
  const parts = typeof content === 'string' ? [{ type: textType, text: content }] : content
  demandObjects(parts, path)
  return (parts ?? []).flatMap(({ type, text, image_url, prompt_cache_breakpoint }: Part): WireBlock[] => {
    const marker = prompt_cache_breakpoint && { cache_control: BREAKPOINT }
    demand(!marker || role !== 'assistant', path, "Unknown parameter: 'prompt_cache_breakpoint'")
    if (type === textType && typeof text === 'string') {
      const texts = role === 'user' ? splitAroundNotes(text) : [text]
      return texts.map((each, index) => ({
        type: 'text',
        text: each,
        ...(index === texts.length - 1 && marker),
      }))
    }
    demand(type === 'input_image' && role !== 'assistant', path, `Invalid value: '${type}'`)
    const [, mediaType, data] = /^data:(.+?);base64,(.+)$/.exec(image_url ?? '') ?? []
    demand(data, path, 'an image must be a base64 data URL')
    return [{ type: 'image', source: { type: 'base64', media_type: mediaType, data }, ...marker }]
  })
}

/** Unlike in the other protocols, an output may come any time after its call. */
function checkCalls(blocks: readonly WireBlock[]): void {
  const called = new Set<string | undefined>()
  const open = new Set<string | undefined>()
  for (const { type, id, tool_use_id: answered } of blocks) {
    if (type === 'tool_use') {
      called.add(id)
      open.add(id)
    } else if (type === 'tool_result') {
      demand(
        called.has(answered),
        'input',
        `No tool call found for function call output with call_id ${answered}.`,
      )
      open.delete(answered)
    }
  }
  demand(open.size === 0, 'input', `No tool output found for function call ${[...open][0]}.`)
}
