import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { chatProtocol } from './chat/protocol.ts'
import { checkContext, messagesProtocol } from './messages/protocol.ts'
import { play, sendFailure, sendJson } from './playback.ts'
import { PROFILES } from './profiles.ts'
import { PromptCache } from './protocol/cache.ts'
import { describeModel, findModel, modelCatalog } from './protocol/catalog.ts'
import { ApiFailure, demand, isObject } from './protocol/failure.ts'
import type { Profile } from './protocol/profile.ts'
import type { Protocol } from './protocol/protocol.ts'
import { keyOf, ReceivedRequest } from './protocol/request.ts'
import { countTokens } from './protocol/tokens.ts'
import { partsOf, stopWith } from './protocol/turns.ts'
import type { RequestBody } from './protocol/wire.ts'
import { responsesProtocol } from './responses/protocol.ts'
import type { Respond } from './scripted.ts'

export interface ModelServerOptions {
  respond: Respond
  /** The real server to behave like. It then lists that server's model alone. */
  profile?: keyof typeof PROFILES
  /** The key, or keys, that it accepts. With `null` it asks for none, like a local server. */
  apiKey?: string | readonly string[] | null
  /** In tokens, for every model. */
  contextWindow?: number
  /** Models that it serves beside Claude's. The default is `local-model`. */
  models?: readonly string[]
  /** With `false`, a request's content can be read only inside `respond`. */
  keepBodies?: boolean
  /** The cache's clock, in milliseconds. Without it, time stands still until `advanceClock`. */
  now?: () => number
  /** Whether a read also renews the shorter entries inside it. The default is yes, which the API does not promise. */
  renewsEarlierEntries?: boolean
}

export interface Rejection {
  status: number
  type: string
  message: string
}

export interface ModelServer {
  readonly url: string
  /** The base URL for OpenAI's clients. */
  readonly openaiUrl: string
  readonly apiKey: string
  readonly env: { ANTHROPIC_BASE_URL: string; ANTHROPIC_API_KEY: string }
  /** The accepted requests for a reply, in order of arrival. */
  readonly requests: ReceivedRequest[]
  /** What the server refused, and errors thrown by `respond`. Faults that a turn asked for are not here. */
  readonly rejections: Rejection[]
  /** The most requests that were ever open at once. */
  readonly peakOpen: number
  /** May be replaced while the server runs. */
  respond: Respond
  /** Ages the cache. */
  advanceClock(milliseconds: number): void
  close(): Promise<void>
}

const DEFAULT_KEY = 'sk-test-not-a-real-key'
const GENERIC: Profile = {
  model: 'local-model',
  hasResponses: true,
  extraFields: ['reasoning', 'reasoning_content'],
}
const MAX_BODY_BYTES = 32_000_000

async function readBody(incoming: IncomingMessage): Promise<RequestBody> {
  const bytes = await buffer(incoming)
  if (bytes.length > MAX_BODY_BYTES) throw new ApiFailure(413, 'Request exceeds the maximum size')
  const body: unknown = JSON.parse(bytes.toString())
  demand(isObject(body), 'body', 'Input should be an object')
  return body as RequestBody
}

/** A model server on loopback that rejects what the real API rejects, and otherwise plays `respond`'s turns. */
export async function startModelServer(options: ModelServerOptions): Promise<ModelServer> {
  const keys = options.apiKey === null ? [] : [options.apiKey ?? DEFAULT_KEY].flat()
  const profile: Profile = options.profile ? PROFILES[options.profile] : GENERIC
  const catalog = modelCatalog(options.models ?? [profile.model], options.contextWindow)
  const { contextWindow } = findModel(catalog, 'claude-opus-5-6')
  let skippedMs = 0
  const cache = new PromptCache(() => (options.now?.() ?? 0) + skippedMs)
  const messages = messagesProtocol(cache, options.renewsEarlierEntries ?? true)
  const protocols: Record<string, Protocol> = {
    '/v1/messages': messages,
    '/v1/chat/completions': chatProtocol(cache, profile),
    ...(profile.hasResponses && { '/v1/responses': responsesProtocol(cache) }),
  }
  let serial = 0
  let open = 0
  let peakOpen = 0

  /** Apart from `reply`, so that a long stream keeps no hold on the body. */
  async function receive(protocol: Protocol, incoming: IncomingMessage) {
    const body = await readBody(incoming)
    const { context, ...exchange } = protocol.accept({
      body,
      headers: incoming.headers,
      rules: findModel(catalog, body.model),
      serial: ++serial,
    })
    const request = new ReceivedRequest(protocol.name, incoming.headers, body, context)
    return { exchange, request, streams: body.stream === true }
  }

  async function reply(protocol: Protocol, incoming: IncomingMessage, response: ServerResponse) {
    const { exchange, request, streams } = await receive(protocol, incoming)
    model.requests.push(request)
    peakOpen = Math.max(peakOpen, ++open)
    onClose(response, request)
    try {
      const turn = exchange.warmsOnly ? stopWith('max_tokens') : await model.respond(request)
      if (options.keepBodies === false) request.forgetBody()
      await play(partsOf(turn), { protocol, exchange, request, response, streams })
    } catch (error) {
      request.state = 'faulted'
      throw error
    }
  }

  function onClose(response: ServerResponse, request: ReceivedRequest) {
    const closed = () => {
      open -= 1
      if (request.state === 'open') request.state = 'aborted'
    }
    if (response.destroyed) closed()
    else response.once('close', closed)
  }

  async function route(
    protocol: Protocol,
    path: string,
    incoming: IncomingMessage,
    response: ServerResponse,
  ) {
    if (keys.length > 0 && !keys.includes(keyOf(incoming.headers) ?? '')) {
      throw new ApiFailure(401, 'Invalid API key')
    }
    profile.checkHeaders?.(incoming.headers)
    const target = `${incoming.method} ${path}`
    if (incoming.method === 'POST' && protocols[path]) return reply(protocol, incoming, response)
    if (target === 'POST /v1/messages/count_tokens') {
      const body = await readBody(incoming)
      checkContext(body, findModel(catalog, body.model))
      return sendJson(response, 200, { input_tokens: countTokens(body) })
    }
    if (target === 'GET /api/ps' && profile.fingerprint === 'fp_ollama') {
      const loaded = profile.overflow === 'truncate' && model.requests.length > 0
      return sendJson(response, 200, {
        models: loaded ? [{ name: profile.model, context_length: contextWindow }] : [],
      })
    }
    if (target === 'GET /v1/models' && options.profile) {
      const entry = { object: 'model', id: profile.model, ...profile.listEntry?.(contextWindow) }
      return sendJson(response, 200, { object: 'list', data: [entry] })
    }
    if (target === 'GET /v1/models') {
      const page = { has_more: false, first_id: catalog[0]?.id, last_id: catalog.at(-1)?.id }
      return sendJson(response, 200, { object: 'list', data: catalog.map(describeModel), ...page })
    }
    const id = /^GET \/v1\/models\/(.+)$/.exec(target)?.[1]
    if (id === undefined) throw new ApiFailure(404, `Not found: ${target}`)
    sendJson(response, 200, describeModel(findModel(catalog, decodeURIComponent(id))))
  }

  const server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, (incoming, response) => {
    const [path = ''] = (incoming.url ?? '').split('?')
    const protocol = protocols[path] ?? messages
    route(protocol, path, incoming, response).catch((error: unknown) => {
      // A client that hangs up while it sends has broken no rule.
      if (error === incoming.errored) return
      // A 400 also for a fault in the test itself, since a client would retry a 500.
      const failure = error instanceof ApiFailure ? error : new ApiFailure(400, String(error))
      model.rejections.push({ status: failure.status, type: failure.type, message: failure.message })
      if (response.headersSent) response.destroy()
      else sendFailure(response, protocol, failure)
    })
  })
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 2048 }), 'listening')

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const apiKey = keys[0] ?? DEFAULT_KEY
  const model: ModelServer = {
    url,
    openaiUrl: `${url}/v1`,
    apiKey,
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: apiKey },
    requests: [],
    rejections: [],
    get peakOpen() {
      return peakOpen
    },
    respond: options.respond,
    advanceClock(milliseconds) {
      skippedMs += milliseconds
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve())
        server.closeAllConnections()
      }),
  }
  return model
}
