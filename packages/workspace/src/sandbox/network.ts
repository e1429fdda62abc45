import { type ChildProcess, spawn } from 'node:child_process'
import { connect, type Server, type Socket } from 'node:net'
import type { Access } from '../api/types.ts'
import { socketsAround } from '../shell/ports.ts'

type HostSockets = NonNullable<Access['hostSockets']>

/** The two ways across the edge of a network namespace. */
export interface PrivateNetwork {
  connect(port: number): Promise<Socket>
  /** Serves exactly these from now on. */
  expose(sockets: HostSockets): Promise<void>
  /** Serves nothing more. False if a connection lingers, which could keep another checkout from its port. */
  reset(): boolean
  close(): void
}

// A socket belongs for good to the network in which it was made. So this helper makes sockets there and hands
// them over, and no traffic passes through it. It runs outside every sandbox, where no command can see it.
const HELPER = `
const net = require('node:net')
process.on('message', ({ id, port, listen }) => {
  const fail = ({ code, message }) => process.send({ id, code, message })
  if (listen) {
    const server = net.createServer().on('error', fail)
    return server.listen(port, '127.0.0.1', () => process.send({ id }, server, () => server.close()))
  }
  const dial = (host, onError) => {
    const socket = net.connect({ port, host }).pause().on('error', onError)
    socket.on('connect', () => process.send({ id }, socket))
  }
  try {
    dial('127.0.0.1', (error) => dial('::1', () => fail(error)))
  } catch (error) {
    fail(error)
  }
})
process.on('disconnect', () => process.exit())
`

const HELPER_IDLE_MS = 30_000
const MAX_CONNECTIONS = 500

type Reply = { id: number; code?: string; message?: string }

/** `enter` is the start of a command line that runs a program in the network of the process `pid`. */
export function privateNetwork(pid: number, enter: readonly [string, ...string[]]): PrivateNetwork {
  const waiting = new Map<number, (reply: Reply, handle?: unknown) => void>()
  const listeners = new Map<number, Promise<Server>>()
  const bridged = new Set<Socket>()
  let exposed: HostSockets = []
  let helper: ChildProcess | undefined
  let idle: NodeJS.Timeout | undefined
  let requests = 0

  function dropHelper(message: string) {
    clearTimeout(idle)
    helper?.kill('SIGKILL')
    helper = undefined
    for (const [id, settle] of waiting) settle({ id, message })
  }

  function startHelper() {
    const [program, ...args] = [...enter, process.execPath, '-e', HELPER]
    const child = spawn(program, args, {
      cwd: '/',
      env: {},
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    const onEnd = () => helper === child && dropHelper("The branch's network could not be entered.")
    child.on('message', (reply: Reply, handle) => waiting.get(reply.id)?.(reply, handle))
    return child.on('error', onEnd).on('exit', onEnd)
  }

  function ask<T>(request: { port: number; listen?: boolean }): Promise<T> {
    const id = requests++
    clearTimeout(idle)
    idle = setTimeout(() => dropHelper(`Port ${request.port} did not answer.`), HELPER_IDLE_MS)
    return new Promise((resolve, reject) => {
      waiting.set(id, ({ code, message }, handle) => {
        waiting.delete(id)
        if (handle) resolve(handle as T)
        else reject(Object.assign(new Error(message), { code }))
      })
      helper ??= startHelper()
      helper.send({ id, ...request })
    })
  }

  function bridge(inner: Socket, port: number) {
    const path = exposed.find((socket) => socket.port === port)?.path
    if (path === undefined) return void inner.destroy()
    const outer = connect({ path, allowHalfOpen: true })
    inner.allowHalfOpen = true
    bridged.add(inner)
    inner.on('error', () => inner.destroy()).on('close', () => bridged.delete(inner) && outer.destroy())
    outer.on('error', () => inner.destroy())
    inner.pipe(outer).pipe(inner)
  }

  async function listen(port: number) {
    const server = await ask<Server>({ port, listen: true }).catch((error) => {
      listeners.delete(port)
      throw error
    })
    server.maxConnections = MAX_CONNECTIONS
    // Most checkouts need the helper for nothing else, and it takes a Node's memory.
    if (waiting.size === 0) dropHelper('')
    return server.on('connection', (socket) => bridge(socket, port))
  }

  function disconnect() {
    exposed = []
    for (const socket of bridged) socket.destroy()
    dropHelper('The checkout has closed.')
  }

  return {
    connect: (port) => ask<Socket>({ port }),
    async expose(sockets) {
      exposed = sockets
      for (const { port } of sockets) if (!listeners.has(port)) listeners.set(port, listen(port))
      await Promise.all(listeners.values())
    },
    reset() {
      disconnect()
      return socketsAround(pid).every(({ port }) => listeners.has(port))
    },
    close() {
      disconnect()
      for (const listener of listeners.values())
        void Promise.allSettled([listener.then((server) => server.close())])
    },
  }
}
