import { IncomingMessage, STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import type { Hono } from 'hono'
import { type WebSocket, WebSocketServer } from 'ws'

const MAX_MESSAGE_BYTES = 4_000_000

/** What a route finds in `c.env` when its request asks for a WebSocket. */
export interface Upgrading {
  accept?(onOpen: (socket: WebSocket) => void): void
}

/**
 * Node hands every request with an Upgrade header to the `upgrade` listener. Some clients, such as
 * Java's, offer HTTP/2 that way with each call, and those must stay ordinary requests.
 */
export class WebSocketAwareRequest extends IncomingMessage {
  get upgrade(): boolean {
    return this.headers.upgrade?.toLowerCase() === 'websocket'
  }
  set upgrade(_byNode: boolean) {}
}

export function createWebSockets() {
  const server = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    handleProtocols: (offered) => offered.has('anabranch') && 'anabranch',
  })

  /** The request goes through the app like any other, so every guard applies before a route can accept it. */
  async function upgrade(app: Hono, request: IncomingMessage, socket: Duplex, head: Buffer) {
    socket.on('error', () => socket.destroy())
    const headers = Object.entries(request.headersDistinct).map(([name, values = []]) => [
      name,
      values.join(),
    ])
    let accepted = false
    const upgrading: Upgrading = {
      accept(onOpen) {
        accepted = true
        server.handleUpgrade(request, socket, head, onOpen)
      },
    }
    const response = await app.request(
      request.url ?? '/',
      { headers: Object.fromEntries(headers) },
      upgrading,
    )
    if (accepted) return
    // Another route's answer may never end, as that of the event stream.
    const [status, body] = response.ok ? [400, ''] : [response.status, await response.text()]
    if (response.ok) await response.body?.cancel()
    const fields = `Connection: close\r\nContent-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}`
    socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${fields}\r\n\r\n${body}`, () =>
      socket.destroy(),
    )
  }

  function close() {
    for (const socket of server.clients) socket.terminate()
  }

  return { upgrade, close }
}
