import { existsSync } from 'node:fs'
import {
  AnabranchError,
  type ErrorKind,
  HELD_BACK_HEADER,
  heldBackHeader,
  type RouteSpec,
  shuttingDown,
  toAnabranchError,
} from '@anabranch/core'
import { okSchema, routes } from '@anabranch/core/api'
import type { Engine } from '@anabranch/engine'
import { serveStatic } from '@hono/node-server/serve-static'
import { type Context, Hono } from 'hono'
import { eventStream } from './events.ts'
import { ownAddressOnly, strictHeaders, tokenOnly } from './guards.ts'
import { hookRoutes } from './hooks.ts'
import { createIdempotencyCache } from './idempotency.ts'
import { describeApi } from './openapi.ts'
import { checked, readBody } from './request.ts'
import type { Download } from './routes/handlers.ts'
import { allHandlers } from './routes/index.ts'
import { takeSavedEdits } from './saved-edits.ts'
import { terminalSocket } from './terminal-socket.ts'

interface AppOptions {
  engine: Engine
  port: number
  token: string
  /** The built explorer. */
  webRoot?: string
  /** Returns whether this server will exit to make way for another. */
  handOver(): boolean
}

const STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  internal: 500,
  unavailable: 503,
} as const satisfies Record<ErrorKind, number>

export function createApp({ engine, port, token, webRoot, handOver }: AppOptions): Hono {
  const app = new Hono()
  app.use(strictHeaders, ownAddressOnly(port))
  app.use('/api/*', tokenOnly(token), (c, next) => {
    c.header('cache-control', 'no-store')
    return next()
  })

  app.route('/hooks', hookRoutes(engine))
  app.get('/api/events', eventStream(engine.kernel.events))
  app.get('/api/terminals/:terminal/socket', terminalSocket(engine.terminals))
  app.get('/api/openapi.json', (c) => c.json(describeApi()))
  const handlers: Record<string, (input: never) => unknown> = allHandlers(handOver)
  const { kernel, close: _close, ...features } = engine
  const { store, history, control, operations, environment, commands, workspace } = kernel
  const parts = {
    ...features,
    records: { store, history },
    control,
    operations,
    environment,
    commands,
    workspace,
  }
  const once = createIdempotencyCache()
  for (const [key, spec] of Object.entries<RouteSpec>(routes)) {
    const [method = '', path] = key.split(' ')
    app.on(method, `/api${path}`, async (c) => {
      const query = spec.query && checked(spec.query, c.req.query(), 'query')
      const body = await readBody(c.req.raw, spec)
      const input = { ...parts, params: c.req.param(), query, body, signal: c.req.raw.signal }
      async function work() {
        await takeSavedEdits(engine.editor, key, input)
        return engine.upkeep.guard(() => handlers[key]?.(input as never))
      }
      // A stream can be neither compared nor sent twice.
      const repeatable = method === 'POST' && spec.body !== 'bytes' && spec.response !== 'bytes'
      const action = repeatable && c.req.header('idempotency-key')
      const output = await (action ? once(action, [key, input.params, query, body], work) : work())
      if (spec.response === okSchema) return c.json({ ok: true })
      return spec.response === 'bytes' ? download(c, output as Download) : c.json(output as object)
    })
  }

  if (webRoot && existsSync(webRoot)) {
    app.get('/', (c, next) => {
      c.header('cache-control', 'no-cache')
      return next()
    })
    app.get('*', serveStatic({ root: webRoot }))
  }
  app.notFound((c) => {
    throw new AnabranchError(
      'unknown-route',
      `There is nothing at ${c.req.method} ${c.req.path.slice(0, 200)}.`,
      {
        hint: 'GET /api/openapi.json lists the routes. The explorer is at /, once `npm run build` has run.',
        kind: 'not-found',
      },
    )
  })
  app.onError((thrown, c) => {
    const cutShort = engine.kernel.closing.aborted && !(thrown instanceof AnabranchError)
    const error = cutShort ? shuttingDown() : toAnabranchError(thrown)
    if (error.code === 'internal' && !c.req.raw.signal.aborted) console.error(thrown)
    return c.json({ error: error.toJSON() }, STATUS[error.kind])
  })
  return app
}

function download(c: Context, { bytes, type = 'application/octet-stream', filename, heldBack }: Download) {
  if (heldBack?.length) c.header(HELD_BACK_HEADER, heldBackHeader(heldBack))
  const encoded = filename && encodeURIComponent(Buffer.from(filename).toString()).replace(/['()*]/g, '_')
  const disposition = encoded ? `attachment; filename*=UTF-8''${encoded}` : 'attachment'
  return c.body(bytes as ReadableStream, 200, { 'content-type': type, 'content-disposition': disposition })
}
