import { Agent, request as startRequest } from 'node:http'
import { pipeline, Readable } from 'node:stream'
import type { ReadableStream } from 'node:stream/web'
import type { Transport } from '../transport.ts'

/** The global agent may be set to use a proxy, which must not see the token. */
const agent = new Agent({ keepAlive: true })

/** Node's `fetch` takes longer to load than most commands take to run, and gives up on an answer after five minutes. */
export const overHttp: Transport = (url, { body, ...options }) =>
  new Promise((resolve, reject) => {
    const request = startRequest(url, { ...options, agent }, (message) =>
      resolve({
        status: message.statusCode ?? 0,
        isDownload: 'content-disposition' in message.headers,
        text: () => message.setEncoding('utf8'),
        response: () =>
          new Response(Readable.toWeb(message) as never, {
            status: message.statusCode,
            headers: message.headers as Record<string, string>,
          }),
      }),
    ).on('error', reject)
    if (typeof body !== 'object') return void request.end(body)
    const stream = (body instanceof Blob ? body.stream() : body) as ReadableStream
    pipeline(Readable.fromWeb(stream), request, (error) => error && reject(error))
  })
