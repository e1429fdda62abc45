import OpenAI, { APIError, type ClientOptions } from 'openai'
import type { Connection } from '../protocol/connection.ts'
import { errorIn } from '../protocol/error-body.ts'
import { blameWebPage, brokenReply, classify, ModelError, unreachable } from '../protocol/errors.ts'
import { readListing } from '../protocol/listing.ts'
import type { RemoteProvider } from '../protocol/provider.ts'
import { clientOptionsOf } from '../protocol/transport.ts'
import { readChatStream } from './chat/reply.ts'
import { chatBody } from './chat/request.ts'
import { readResponseStream } from './responses/reply.ts'
import { responsesBody } from './responses/request.ts'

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

  function explained(error: unknown, signal: AbortSignal): unknown {
    if (signal.aborted) return signal.reason
    if (error instanceof ModelError) return error
    if (error instanceof SyntaxError) return brokenReply('The model server sent something that is not JSON.')
    if (!(error instanceof APIError) || !error.error) return unreachable(connection, error)
    const { status, code, type } = error
    // The transport has already read the body of an error that has a status.
    const { message } = status ? (error.error as { message: string }) : errorIn(error.error)
    return classify(connection, { status, headers: error.headers, labels: [code, type], message })
  }

  return {
    async stream(request, options) {
      const { signal } = options
      const { model } = request.settings
      try {
        if (options.dialect.api === 'responses') {
          const { data, response } = await client.responses
            .create(responsesBody(request, options), { signal, headers })
            .withResponse()
          return await readResponseStream(data, model, options).catch(blameWebPage(connection, response))
        }
        const { data, response } = await client.chat.completions
          .create(chatBody(request, options), { signal, headers })
          .withResponse()
        return await readChatStream(data, model, options).catch(blameWebPage(connection, response))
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
