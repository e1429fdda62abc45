import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Duplex } from 'node:stream'
import { toAnabranchError } from '@anabranch/core'

/** A port of its own on loopback, so that the browser keeps its pages apart from the explorer's. */
export interface Origin {
  readonly url: string
  close(): void
}

export interface OriginHandlers {
  request(request: IncomingMessage, response: ServerResponse): void | Promise<void>
  upgrade?(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void>
}

/** The explorer may frame these pages, and no site on the web may. */
export const FRAMED_LOCALLY = 'frame-ancestors http://127.0.0.1:* http://localhost:*'

export function answerInText(response: ServerResponse, status: number, text: string): void {
  if (response.headersSent) return void response.destroy()
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }
  response.writeHead(status, { ...headers, 'cache-control': 'no-store' }).end(text)
}

/** A foreign Host is DNS rebinding. A foreign Origin is another page calling, such as a sibling's preview. */
function isOwn({ headers, socket }: IncomingMessage): boolean {
  const host = `127.0.0.1:${socket.localPort}`
  if (headers.host !== host) return false
  // A page with no referrer posts its forms with the origin "null".
  return [undefined, `http://${host}`].includes(headers.origin) || headers['sec-fetch-site'] === 'same-origin'
}

/** Closes when the signal aborts. */
export async function openOrigin(handlers: OriginHandlers, signal: AbortSignal): Promise<Origin> {
  let visited = false
  const server = createServer(async (request, response) => {
    if (!isOwn(request)) return answerInText(response, 403, 'This page answers only at its own address.')
    if (!visited && request.headers['sec-fetch-mode'] === 'navigate') {
      visited = true
      // The port may once have been an explorer's, whose token the browser still holds for it.
      response.setHeader('clear-site-data', '"storage"')
    }
    try {
      await handlers.request(request, response)
    } catch (error) {
      answerInText(response, 502, `This page could not be served: ${toAnabranchError(error).message}`)
    }
  })
  server.on('upgrade', (request, socket, head) => {
    const drop = () => void socket.destroy()
    socket.on('error', drop)
    if (handlers.upgrade && isOwn(request)) handlers.upgrade(request, socket, head).catch(drop)
    else socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', drop)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const close = () => {
    signal.removeEventListener('abort', close)
    server.close().closeAllConnections()
  }
  signal.addEventListener('abort', close)
  if (signal.aborted) close()
  return { url, close }
}
