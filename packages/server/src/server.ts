import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { AnabranchError, OWNER_FILE, type OwnerFile, systemCode, VERSION } from '@anabranch/core'
import { type Engine, type EngineOptions, openEngine } from '@anabranch/engine'
import { lockDataFolder } from '@anabranch/store'
import { getRequestListener } from '@hono/node-server'
import { createApp } from './app.ts'
import { createWebSockets, WebSocketAwareRequest } from './websockets.ts'

interface ServerOptions extends EngineOptions {
  /** 0 picks a free one. Left out, the last one is used again if it is free. */
  port?: number
  webRoot?: string
  /** Started for a command, so it exits soon after it has no client and no running branch. */
  detached?: boolean
}

export interface RunningServer {
  readonly url: string
  readonly token: string
  readonly engine: Engine
  /** Resolves once the server has closed and given the data folder up. */
  readonly closed: Promise<void>
  close(): Promise<void>
}

const DEFAULT_PORT = 4750
const LINGER_MS = 1200
const STILL_WORKING_MS = 60_000
/** Its first client may be slow to come on a loaded machine. */
const FIRST_CLIENT_MS = 10_000

/** Takes the data folder and serves it on loopback. Returns null if another process owns it. */
export async function startServer(options: ServerOptions): Promise<RunningServer | null> {
  const lock = lockDataFolder(options.home)
  if (!lock) return null
  const http = createServer({
    requestTimeout: 0,
    keepAliveTimeout: 0,
    IncomingMessage: WebSocketAwareRequest,
  })
  try {
    const previous = readOwnerFile(options.home)
    const port = await listen(
      http,
      options.detached ? 0 : options.port,
      previous?.explorerPort ?? DEFAULT_PORT,
    )
    const opening = openEngine(options)
    const token = previous?.token ?? randomBytes(32).toString('base64url')
    const explorerPort = options.detached ? previous?.explorerPort : port
    const owner = { url: `http://127.0.0.1:${port}`, token, version: VERSION, pid: process.pid, explorerPort }
    return await serve(http, opening, owner, options, lock.release)
  } catch (error) {
    http.close().closeAllConnections()
    lock.release()
    throw error
  }
}

async function serve(
  http: Server,
  opening: Promise<Engine>,
  owner: OwnerFile,
  options: ServerOptions,
  release: () => void,
) {
  // A tab that was left open may call before the engine is ready; it tries again by itself.
  const turnAway = (request: { destroy(): void }) => request.destroy()
  http.on('request', turnAway)
  const engine = await opening
  const closed = once(http, 'released').then(() => {})
  let closing: Promise<void> | undefined
  const sockets = createWebSockets()
  let clients = 0
  let idleAt = Date.now() + FIRST_CLIENT_MS

  const watch = options.detached ? setInterval(leaveIfIdle, 100) : undefined
  function leaveIfIdle() {
    if (clients > 0 || engine.kernel.scheduler.busy() > 0 || engine.recordings.isBusy())
      idleAt = Date.now() + LINGER_MS
    else if (Date.now() > idleAt) void close()
  }

  function handOver() {
    const leaving = options.detached === true && engine.kernel.scheduler.busy() === 0 && clients === 1
    if (leaving) setImmediate(close)
    return leaving
  }

  async function shutDown() {
    clearInterval(watch)
    http.close()
    await engine.close().finally(() => {
      http.closeAllConnections()
      sockets.close()
      release()
      http.emit('released')
    })
  }
  const close = () => (closing ??= shutDown())

  const app = createApp({
    engine,
    port: Number(new URL(owner.url).port || 80),
    token: owner.token,
    webRoot: options.webRoot,
    handOver,
  })
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false })
  http.off('request', turnAway).on('request', (request, response) => {
    if (closing) return turnAway(request)
    clients++
    // Node's fetch gives up on five silent minutes, and a check or an interview may take longer.
    const stillWorking = setInterval(
      () => response.headersSent || response.writeProcessing(),
      STILL_WORKING_MS,
    ).unref()
    response.once('close', () => {
      clearInterval(stillWorking)
      clients--
      idleAt = Date.now() + LINGER_MS
    })
    void listener(request, response)
  })
  http.on('upgrade', (request, socket, head) => {
    if (closing) return turnAway(socket)
    clients++
    socket.once('close', () => {
      clients--
      idleAt = Date.now() + LINGER_MS
    })
    sockets.upgrade(app, request, socket, head).catch(() => turnAway(socket))
  })
  try {
    writeOwnerFile(options.home, owner)
    engine.recordings.announce(owner.url)
  } catch (error) {
    await close()
    throw error
  }
  return { url: owner.url, token: owner.token, engine, closed, close }
}

async function listen(http: Server, wanted: number | undefined, usual: number): Promise<number> {
  try {
    await once(http.listen({ port: wanted ?? usual, host: '127.0.0.1', backlog: 2048 }), 'listening')
    return (http.address() as AddressInfo).port
  } catch (cause) {
    if (wanted === undefined) return listen(http, 0, usual)
    const why =
      systemCode(cause) === 'EADDRINUSE'
        ? 'is taken by another program'
        : `cannot be used (${systemCode(cause)})`
    throw new AnabranchError('port-taken', `Port ${wanted} ${why}.`, {
      hint: 'Choose another with --port, or let --port 0 pick a free one.',
      kind: 'unavailable',
      cause,
    })
  }
}

/** The token is kept from one server to the next, so that open tabs and saved links go on working. */
function readOwnerFile(home: string): Partial<OwnerFile> | undefined {
  try {
    return JSON.parse(readFileSync(join(home, OWNER_FILE), 'utf8'))
  } catch {
    return undefined
  }
}

function writeOwnerFile(home: string, owner: OwnerFile) {
  const file = join(home, OWNER_FILE)
  writeFileSync(`${file}.new`, JSON.stringify(owner), { mode: 0o600 })
  renameSync(`${file}.new`, file)
}
