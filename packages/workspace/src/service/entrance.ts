import { once } from 'node:events'
import { connect, type Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { freePort } from '../shell/ports.ts'

/** How this process reaches the server that a command starts. */
export interface Entrance {
  /** What the command finds in `PORT`. */
  readonly port: number
  /** Shell code to run before the command, ending in a semicolon. */
  readonly preamble: string
  readonly variables: Readonly<Record<string, string>>
  /** Rejects once the signal aborts. */
  listening(signal: AbortSignal): Promise<void>
  connect(): Promise<Socket>
  close(): void
}

const PROBE_MS = 100

/** A command may take long to bind its port, and until then the system would give it out again. */
const promised = new Set<number>()

async function dial(port: number, host: string): Promise<Socket> {
  const socket = connect({ port, host })
  await once(socket, 'connect')
  return socket
}

/** For a command on this machine's own network, which must listen on the port that it is given. */
export async function openPort(): Promise<Entrance> {
  const port = await freePort(promised)
  promised.add(port)
  // A server that binds `localhost` may get either address.
  const reach = () => dial(port, '127.0.0.1').catch(() => dial(port, '::1'))
  return {
    port,
    preamble: '',
    variables: {},
    async listening(signal) {
      for (;;) {
        await sleep(PROBE_MS, undefined, { signal })
        const socket = await reach().catch(() => null)
        if (socket) return void socket.destroy()
      }
    },
    connect: reach,
    close: () => void promised.delete(port),
  }
}
