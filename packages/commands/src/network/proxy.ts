import { createServer, type IncomingHttpHeaders, type IncomingMessage, STATUS_CODES } from 'node:http'
import { pipeline } from 'node:stream/promises'
import { HostRefused } from './rule.ts'
import { type Destination, openTunnel, sendRequest } from './upstream.ts'

/** Decides where one client's requests may go, and throws `HostRefused` for the rest. */
export type Gate = (url: URL) => Promise<Destination>

class Rejection extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message)
  }
}

const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade)$/

const endToEnd = (headers: IncomingHttpHeaders) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)))

/** 403 is a status that package managers do not retry. */
function answerTo(error: Error) {
  const status = error instanceof HostRefused ? 403 : error instanceof Rejection ? error.status : 502
  const body = `${error instanceof HostRefused ? error.notice.message : `Anabranch's proxy: ${error.message}`}\n`
  const headers = {
    'content-type': 'text/plain; charset=utf-8',
    'content-length': Buffer.byteLength(body),
    connection: 'close',
    ...(status === 407 && { 'proxy-authenticate': 'Basic realm="anabranch"' }),
  }
  return { status, headers, body }
}

/** An HTTP proxy. `gateOf` finds a client by the password in its proxy URL. */
export function createProxy(gateOf: (password: string) => Gate | undefined) {
  async function admit({ headers }: IncomingMessage, address: string, protocol: string) {
    const credentials = Buffer.from(headers['proxy-authorization']?.split(' ')[1] ?? '', 'base64').toString()
    const gate = gateOf(credentials.slice(credentials.indexOf(':') + 1))
    if (!gate) throw new Rejection(407, 'use the whole address in $HTTPS_PROXY, with its password.')
    const url = URL.canParse(address) ? new URL(address) : undefined
    if (url?.protocol !== protocol) throw new Rejection(400, 'ask for an http: URL, or CONNECT to HOST:PORT.')
    return gate(url)
  }

  // An upload may take any time.
  const server = createServer({ requestTimeout: 0 }, async (request, response) => {
    const gone = new AbortController()
    response.on('close', () => gone.abort())
    try {
      const destination = await admit(request, request.url ?? '', 'http:')
      // The client's own Host header could name another site at the same address.
      const headers = { ...endToEnd(request.headers), host: destination.url.host }
      const answer = await new Promise<IncomingMessage>((resolve, reject) => {
        const outgoing = sendRequest(destination, { method: request.method, headers, signal: gone.signal })
        request.pipe(outgoing.on('response', resolve).on('error', reject))
      })
      await pipeline(answer, response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers)))
    } catch (error) {
      const { status, headers, body } = answerTo(error as Error)
      if (response.headersSent) response.destroy()
      else response.writeHead(status, headers).end(body)
    }
  })

  return server.on('connect', async (request, client, head) => {
    const gone = new AbortController()
    client.on('error', () => client.destroy()).on('close', () => gone.abort())
    try {
      const remote = await openTunnel(await admit(request, `https://${request.url}`, 'https:'), gone.signal)
      remote.on('error', () => client.destroy()).write(head)
      client.on('close', () => remote.destroy()).write('HTTP/1.1 200 Connection Established\r\n\r\n')
      client.pipe(remote).pipe(client)
    } catch (error) {
      const { status, headers, body } = answerTo(error as Error)
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`)
      client.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines.join('')}\r\n${body}`).resume()
    }
  })
}
