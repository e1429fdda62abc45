import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import type { Block, Message, Settings } from '@anabranch/core'
import { type ModelServerOptions, startModelServer } from '@anabranch/testkit'
import { onTestFinished } from 'vitest'
import { Gateway, type GatewayOptions, type SendOptions } from './gateway.ts'
import type { Connection, Protocol } from './protocol/connection.ts'
import { replayable } from './protocol/replayable.ts'

export const SETTINGS: Settings = {
  provider: 'anthropic',
  model: 'claude-opus-5-6',
  system: 'You work on a project.',
  tools: [{ name: 'bash', description: 'Runs a command.', input_schema: { type: 'object' } }],
}

export const text = (words: string): Block => ({ type: 'text', text: words })
export const filler = (tokens: number) => text('abcd'.repeat(tokens))
export const user = (...content: Block[]): Message => ({ role: 'user', content })
export const assistant = (...content: Block[]): Message => ({ role: 'assistant', content })

export function senderFor(connection: Connection, options: Partial<GatewayOptions> = {}) {
  const gateway = new Gateway(connection, { maxRequests: () => 100, stallMs: () => 60_000, ...options })
  const send = (messages: Message[], extra: Partial<SendOptions> & { settings?: Settings } = {}) =>
    gateway
      .send(
        { settings: extra.settings ?? SETTINGS, messages },
        {
          signal: new AbortController().signal,
          ttl: '5m',
          minCacheTokens: 512,
          reserve: () => ({ maxTokens: 4000 }),
          backOffMs: (error) => error.retryAfterMs ?? 0,
          onDelta() {},
          ...extra,
        },
      )
      .then((reply) => ({ ...reply, blocks: replayable(reply.blocks, { settings: SETTINGS, messages }) }))
  return { gateway, send }
}

export async function strictGateway(
  server: ModelServerOptions,
  { protocol = 'anthropic', ...options }: Partial<GatewayOptions> & { protocol?: Protocol } = {},
) {
  const model = await startModelServer(server)
  onTestFinished(() => model.close())
  const baseUrl = protocol === 'openai' ? `${model.url}/v1` : model.url
  return { model, ...senderFor({ protocol, baseUrl, apiKey: model.apiKey }, options) }
}

/** A server that gives every request the same bytes, for the habits of servers that are not strict. */
export async function cannedGateway(
  protocol: Protocol,
  answer: { events: object[] } | { html: string } | { status?: number; json: object },
  apiKey: string | null = null,
) {
  const received: { headers: Record<string, unknown>; body: unknown }[] = []
  const server = createServer(async (request, response) => {
    received.push({ headers: request.headers, body: await json(request).catch(() => null) })
    if ('html' in answer) return response.writeHead(200, { 'content-type': 'text/html' }).end(answer.html)
    if ('json' in answer) {
      response.writeHead(answer.status ?? 200, { 'content-type': 'application/json' })
      return response.end(JSON.stringify(answer.json))
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of answer.events) {
      response.write(`${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
    }
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return { received, ...senderFor({ protocol, baseUrl, apiKey }) }
}
