import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import type { IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { createInterface } from 'node:readline'
import { WebSocketServer } from 'ws'
import type { Host } from '../session/host.ts'
import { failureAtExit } from '../session/lines.ts'

/** A command's output comes in pieces of base64. A secret that two pieces share is masked only in the record. */
const masked = (line: string, mask: Host['mask']) =>
  line.replace(/(?<="chunk":")[^"]+/g, (chunk) => {
    const text = Buffer.from(chunk, 'base64').toString()
    const clean = mask.text(text)
    return clean === text ? chunk : Buffer.from(clean).toString('base64')
  })

/**
 * Codex can leave its commands and file tools to a second process of its own. That one runs as a command of the
 * branch, and this passes their messages on, with the project's paths translated where there is no sandbox.
 */
export async function openExecServer(host: Host, onFailure: (error: unknown) => void) {
  const child = await host.startConfined(['exec-server', '--listen', 'stdio'])
  void failureAtExit(host.program, child).then(onFailure)
  const token = randomBytes(32).toString('hex')
  const expected = Buffer.from(`Bearer ${token}`)

  function verifyClient({ req: { headers } }: { req: IncomingMessage }) {
    const given = Buffer.from(headers.authorization ?? '')
    return !headers.origin && given.length === expected.length && timingSafeEqual(given, expected)
  }

  const server = new WebSocketServer({ host: '127.0.0.1', port: 0, verifyClient })
  server.on('connection', (socket) => {
    socket.on('error', onFailure)
    socket.on('message', (data) => child.stdin.write(`${host.translate(String(data))}\n`))
  })
  createInterface({ input: child.stdout }).on('line', (line) => {
    for (const socket of server.clients) socket.send(masked(line, host.mask))
  })
  await once(server, 'listening')
  return {
    execServerUrl: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    authBearerToken: token,
    close() {
      for (const socket of server.clients) socket.terminate()
      server.close()
    },
  }
}
