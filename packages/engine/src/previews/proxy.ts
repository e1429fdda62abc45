import { once } from 'node:events'
import { type IncomingHttpHeaders, type IncomingMessage, request, type ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { FRAMED_LOCALLY } from './origin.ts'

/** An app that forbids framing is shown all the same, and no answer outlives the files that it came from. */
function headersToShow(given: IncomingHttpHeaders) {
  const { connection, 'keep-alive': keepAlive, 'x-frame-options': frameOptions, ...headers } = given
  const policies = [given['content-security-policy'] ?? []].flat()
  const others = policies.map((policy) => policy.replace(/frame-ancestors[^;,]*;?/gi, '').trim())
  return {
    ...headers,
    'cache-control': 'no-store',
    'content-security-policy': [...others.filter(Boolean), FRAMED_LOCALLY].join(', '),
  }
}

/** Host stays the preview's own, so that the app's links and redirects lead back through it. */
export async function forwardRequest(app: Duplex, incoming: IncomingMessage, response: ServerResponse) {
  const outgoing = request({
    createConnection: () => app,
    method: incoming.method,
    path: incoming.url,
    headers: { ...incoming.headers, connection: 'close' },
  })
  outgoing.on('error', () => app.destroy())
  response.on('close', () => outgoing.destroy())
  if (response.destroyed) outgoing.destroy()
  incoming.pipe(outgoing)
  const [answer] = (await once(outgoing, 'response')) as [IncomingMessage]
  response.writeHead(answer.statusCode ?? 502, headersToShow(answer.headers)).flushHeaders()
  await pipeline(answer, response)
}

/** Joins a WebSocket to the app, until either end closes. */
export async function forwardUpgrade(app: Duplex, incoming: IncomingMessage, socket: Duplex, head: Buffer) {
  const fields = incoming.rawHeaders.map((text, at) => (at % 2 === 0 ? `${text}: ` : `${text}\r\n`))
  app.write(`${incoming.method} ${incoming.url} HTTP/1.1\r\n${fields.join('')}\r\n`, 'latin1')
  app.write(head)
  try {
    await Promise.race([pipeline(app, socket), pipeline(socket, app)])
  } finally {
    app.destroy()
    socket.destroy()
  }
}
