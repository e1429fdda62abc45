import { AnabranchError } from '@anabranch/core'
import { terminalInputSchema } from '@anabranch/core/api'
import type { Engine } from '@anabranch/engine'
import type { Handler } from 'hono'
import type { Upgrading } from './websockets.ts'

const BAD_MESSAGE = 1008

/** Joins a WebSocket to a terminal. The terminal goes on when the socket closes. */
export function terminalSocket(terminals: Engine['terminals']): Handler<{ Bindings: Upgrading }> {
  return (c) => {
    const terminal = terminals.get(c.req.param('terminal') ?? '')
    if (!c.env?.accept) {
      throw new AnabranchError('not-a-websocket', 'This address takes only a WebSocket.', {
        hint: 'Connect to it with a WebSocket client, or use `anabranch shell STEP`.',
      })
    }
    c.env.accept((socket) => {
      const detach = terminal.attach({
        send: (message) => new Promise((sent) => socket.send(JSON.stringify(message), () => sent())),
        close: () => socket.close(1000),
      })
      // ws closes the socket itself after an error, with a status that tells the client why.
      socket.on('close', detach).on('error', detach)
      socket.on('message', (data) => {
        let input: ReturnType<typeof terminalInputSchema.parse>
        try {
          input = terminalInputSchema.parse(JSON.parse(String(data)))
        } catch {
          return socket.close(
            BAD_MESSAGE,
            'Send JSON: {type: "input", text} or {type: "resize", columns, rows}.',
          )
        }
        terminal.write(input)
      })
    })
    return c.body(null)
  }
}
