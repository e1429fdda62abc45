import OpenAI, { APIError, type ClientOptions } from 'openai'
import { type Connection, clientOptionsOf, DEFAULT_URLS } from '../protocol/connection.ts'
import { blameWebPage, brokenReply, classify, ModelError, unreachable } from '../protocol/errors.ts'
import { readListing } from '../protocol/listing.ts'
import type { RemoteProvider } from '../protocol/provider.ts'
import { readChatStream } from './reply.ts'
import { chatBody } from './request.ts'

/** Takes nothing from this process's OPENAI_ variables, which were not meant for every server. */
class Client extends OpenAI {
  constructor(options: ClientOptions) {
    super({
      ...options,
      adminAPIKey: null,
      organization: null,
      project: null,
      maxRetries: 0,
      logLevel: 'off',
    })
    this._options.defaultHeaders = undefined
  }
}

export function openaiProvider(connection: Connection): RemoteProvider {
  const { headers, ...options } = clientOptionsOf(connection)
  const client = new Client({ baseURL: connection.baseUrl, ...options })
  // OpenAI's reasoning models refuse the older name, and some other servers know only that one.
  const limit = connection.baseUrl === DEFAULT_URLS.openai ? 'max_completion_tokens' : 'max_tokens'

  function explained(error: unknown, signal: AbortSignal): unknown {
    if (signal.aborted) return signal.reason
    if (error instanceof ModelError) return error
    if (error instanceof SyntaxError) return brokenReply('The model server sent something that is not JSON.')
    if (!(error instanceof APIError) || !error.headers) return unreachable(connection, error)
    const { status, code, type } = error
    const message = error.message.replace(/^\d{3} /, '')
    return classify(connection, { status, headers: error.headers, labels: [code, type], message })
  }

  return {
    async stream(request, options) {
      const { signal, maxTokens } = options
      try {
        const body = { ...chatBody(request), [limit]: maxTokens }
        const { data, response } = await client.chat.completions
          .create(body, { signal, headers })
          .withResponse()
        return await readChatStream(data, options).catch(blameWebPage(connection, response))
      } catch (error) {
        throw explained(error, signal)
      }
    },

    async list(signal) {
      try {
        return readListing((await client.models.list({ signal, headers })).data)
      } catch (error) {
        throw explained(error, signal)
      }
    },
  }
}
