import Anthropic, { APIError } from '@anthropic-ai/sdk'
import type { Connection } from '../protocol/connection.ts'
import { blameWebPage, brokenReply, classify, ModelError, unreachable } from '../protocol/errors.ts'
import { readListing } from '../protocol/listing.ts'
import type { RemoteProvider } from '../protocol/provider.ts'
import { clientOptionsOf } from '../protocol/transport.ts'
import { eventsOf, readMessageStream } from './reply.ts'
import { messagesBody } from './request.ts'

const RATE_LIMITS = ['requests', 'input-tokens', 'output-tokens']

export function anthropicProvider(connection: Connection): RemoteProvider {
  const { headers, ...options } = clientOptionsOf(connection)
  // Retries are ours: they must be shown, shared between branches and counted.
  const client = new Anthropic({
    baseURL: connection.baseUrl,
    ...options,
    streamIdleTimeout: options.timeout,
    maxRetries: 0,
    logLevel: 'off',
  })
  // The SDK has read this process's ANTHROPIC_CUSTOM_HEADERS, which were not meant for every server.
  Reflect.deleteProperty(Reflect.get(client, '_options'), 'defaultHeaders')

  function explained(error: unknown, signal: AbortSignal): unknown {
    if (signal.aborted) return signal.reason
    if (error instanceof ModelError) return error
    if (error instanceof SyntaxError) return brokenReply('The model server sent something that is not JSON.')
    if (!(error instanceof APIError) || !error.headers) return unreachable(connection, error)
    const { status, type, errorCode, apiMessage, message } = error
    const failure = {
      status,
      headers: error.headers,
      labels: [type, errorCode],
      message: apiMessage ?? message,
    }
    return classify(connection, failure)
  }

  return {
    async stream(request, options) {
      const { signal } = options
      try {
        const { data, response } = await client.messages
          .create(messagesBody(request, options), { signal, headers })
          .withResponse()
        const exhausted = exhaustedFor(response.headers)
        if (exhausted > 0) options.onExhausted?.(exhausted)
        const whole = response.headers.get('content-type')?.includes('application/json')
        const events = whole ? eventsOf((await response.json()) as Anthropic.Message) : data
        return await readMessageStream(events, options).catch(blameWebPage(connection, response))
      } catch (error) {
        throw explained(error, signal)
      }
    },

    async list(signal) {
      try {
        return readListing((await client.models.list({ limit: 1000 }, { signal, headers })).data)
      } catch (error) {
        throw explained(error, signal)
      }
    },
  }
}

/** Limits refill steadily, so a short rest is enough, however far off the full reset is. */
function exhaustedFor(headers: Headers): number {
  const waits = RATE_LIMITS.filter(
    (limit) => headers.get(`anthropic-ratelimit-${limit}-remaining`) === '0',
  ).map((limit) => Date.parse(headers.get(`anthropic-ratelimit-${limit}-reset`) ?? '') - Date.now() || 0)
  return Math.min(Math.max(0, ...waits), 5000)
}
