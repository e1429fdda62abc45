import Anthropic, { APIError } from '@anthropic-ai/sdk'
import type { Connection } from '../protocol/connection.ts'
import { blameWebPage, type Failure } from '../protocol/errors.ts'
import { withExplainedErrors } from '../protocol/explained.ts'
import { readListing } from '../protocol/listing.ts'
import type { RemoteProvider } from '../protocol/provider.ts'
import { clientOptionsOf } from '../protocol/transport.ts'
import { eventsOf, readMessageStream } from './reply.ts'
import { messagesBody } from './request.ts'

const RATE_LIMITS = ['requests', 'input-tokens', 'output-tokens']

function failureOf(error: unknown): Failure | null {
  if (!(error instanceof APIError) || !error.headers) return null
  const { status, headers, type, errorCode, apiMessage, message } = error
  return { status, headers, labels: [type, errorCode], message: apiMessage ?? message }
}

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

  return withExplainedErrors(connection, failureOf, {
    async stream(request, options) {
      const { signal } = options
      const { data, response } = await client.messages
        .create(messagesBody(request, options), { signal, headers })
        .withResponse()
      const exhausted = exhaustedFor(response.headers)
      if (exhausted > 0) options.onExhausted?.(exhausted)
      const whole = response.headers.get('content-type')?.includes('application/json')
      const events = whole ? eventsOf((await response.json()) as Anthropic.Message) : data
      return readMessageStream(events, options).catch(blameWebPage(connection, response))
    },
    list: async (signal) =>
      readListing((await client.models.list({ limit: 1000 }, { signal, headers })).data),
  })
}

/** Limits refill steadily, so a short rest is enough, however far off the full reset is. */
function exhaustedFor(headers: Headers): number {
  const waits = RATE_LIMITS.filter(
    (limit) => headers.get(`anthropic-ratelimit-${limit}-remaining`) === '0',
  ).map((limit) => Date.parse(headers.get(`anthropic-ratelimit-${limit}-reset`) ?? '') - Date.now() || 0)
  return Math.min(Math.max(0, ...waits), 5000)
}
