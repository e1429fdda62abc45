import { createHash, timingSafeEqual } from 'node:crypto'
import { AnabranchError } from '@anabranch/core'
import type { Context, MiddlewareHandler } from 'hono'
import { secureHeaders } from 'hono/secure-headers'

/** A foreign Host is how DNS rebinding arrives, and a foreign Origin is another page calling. */
export function ownAddressOnly(port: number): MiddlewareHandler {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host)
  const hint = `Use http://127.0.0.1:${port}.`
  return (c, next) => {
    const host = c.req.header('host')?.toLowerCase() ?? ''
    if (!hosts.includes(host)) {
      throw new AnabranchError('foreign-host', 'This server answers only at its own address.', {
        hint,
        kind: 'forbidden',
      })
    }
    const origin = c.req.header('origin')
    if (origin !== undefined && origin !== `http://${host}`) {
      throw new AnabranchError('foreign-origin', 'Other sites may not call this server.', {
        hint,
        kind: 'forbidden',
      })
    }
    return next()
  }
}

const digest = (text: string) => createHash('sha256').update(text).digest()

/** A browser cannot set a WebSocket's headers, so there the token may come as a subprotocol. Addresses get logged. */
function tokenIn({ req }: Context): string {
  const inHeader = /^Bearer (.+)$/i.exec(req.header('authorization') ?? '')
  const inProtocols = /(?:^|[ ,])bearer\.([\w-]+)/.exec(req.header('sec-websocket-protocol') ?? '')
  return (inHeader ?? inProtocols)?.[1] ?? ''
}

export function tokenOnly(token: string): MiddlewareHandler {
  const expected = digest(token)
  return (c, next) => {
    if (timingSafeEqual(digest(tokenIn(c)), expected)) return next()
    throw new AnabranchError('bad-token', 'The token is missing or wrong.', {
      hint: 'Open the link that `anabranch serve` prints, or send its token as `Authorization: Bearer TOKEN`.',
      kind: 'unauthorized',
    })
  }
}

/** Pages show model output and other people's logs, so nothing may run or load but our own files. */
export const strictHeaders = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    imgSrc: ["'self'", 'data:', 'blob:'],
    fontSrc: ["'self'", 'data:'],
    styleSrc: ["'self'", "'unsafe-inline'"],
    // Previews and rendered files, each on a port of its own.
    frameSrc: ['http://127.0.0.1:*'],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
})
