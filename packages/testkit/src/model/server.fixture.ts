import Anthropic from '@anthropic-ai/sdk'
import { onTestFinished } from 'vitest'
import { type ModelServerOptions, startModelServer } from '../index.ts'

export const MODEL = 'claude-opus-5-6'

export const user = (content) => ({ role: 'user' as const, content })
export const assistant = (content) => ({ role: 'assistant' as const, content })
export const text = (words: string) => ({ type: 'text' as const, text: words })
export const toolUse = (id: string) => ({ type: 'tool_use' as const, id, name: 'look', input: {} })
export const toolResult = (id: string, content = 'ok') => ({
  type: 'tool_result' as const,
  tool_use_id: id,
  content,
})
export const tool = (name: string) => ({ name, input_schema: { type: 'object' as const } })

export async function serve(options: Partial<ModelServerOptions> = {}) {
  const model = await startModelServer({ respond: () => 'Hello.', ...options })
  onTestFinished(model.close)
  const client = new Anthropic({ baseURL: model.url, apiKey: model.apiKey, maxRetries: 0 })
  const body = (messages, extra) => ({ model: MODEL, max_tokens: 2000, messages, ...extra })
  return {
    model,
    client,
    create: (messages = [user('Hi')], extra = {}) => client.messages.create(body(messages, extra)),
    stream: (messages = [user('Hi')], extra = {}) => client.messages.stream(body(messages, extra)),
  }
}

/** Only the header of a square PNG, which is all that the server reads. */
export function png(side: number, mediaType = 'image/png') {
  const bytes = Buffer.alloc(24)
  bytes.write('\x89PNG', 'latin1')
  bytes.writeUInt32BE(side, 16)
  bytes.writeUInt32BE(side, 20)
  return { type: 'image', source: { type: 'base64', media_type: mediaType, data: bytes.toString('base64') } }
}
