import OpenAI, { APIError, type ClientOptions } from 'openai'
import type { Connection } from '../protocol/connection.ts'
import { errorIn } from '../protocol/error-body.ts'
import { blameWebPage, type Failure } from '../protocol/errors.ts'
import { withExplainedErrors } from '../protocol/explained.ts'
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

function failureOf(error: unknown): Failure | null {
  if (!(error instanceof APIError) || !error.error) return null
  const { status, headers, code, type } = error
  // The transport has already read the body of an error that has a status.
  const { message } = status ? (error.error as { message: string }) : errorIn(error.error)
  return { status, headers, labels: [code, type], message }
}

export function openaiProvider(connection: Connection): RemoteProvider {
  const { headers, ...options } = clientOptionsOf(connection)
  const client = new Client({ baseURL: connection.baseUrl, ...options })

  return withExplainedErrors(connection, failureOf, {
    async stream(request, options) {
      const { signal } = options
      const { model } = request.settings
      if (options.dialect.api === 'responses') {
        const { data, response } = await client.responses
          .create(responsesBody(request, options), { signal, headers })
          .withResponse()
        return readResponseStream(data, model, options).catch(blameWebPage(connection, response))
      }
      const { data, response } = await client.chat.completions
        .create(chatBody(request, options), { signal, headers })
        .withResponse()
      return readChatStream(data, model, options).catch(blameWebPage(connection, response))
    },
    list: async (signal) => readListing((await client.models.list({ signal, headers })).data),
  })
}
