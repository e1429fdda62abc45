import { createHash, timingSafeEqual } from 'node:crypto'
import { AnabranchError } from '@anabranch/core'
import type { MiddlewareHandler } from 'hono'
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

export function tokenOnly(token: string): MiddlewareHandler {
  const expected = digest(token)
  return (c, next) => {
    const given = /^Bearer (.+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? ''
    if (timingSafeEqual(digest(given), expected)) return next()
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
