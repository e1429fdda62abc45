import { once } from 'node:events'
import { readlinkSync } from 'node:fs'
import { connect, createServer, type Socket } from 'node:net'
import { ifVisible, namesIn, textAt } from '../disk/entries.ts'

/** A process may take long to bind its port, and until then the system would give it out again. */
const reserved = new Set<number>()

/** A port that is free now, and that no other branch was given. */
export async function reservePort() {
  for (;;) {
    const server = createServer().listen(0, '127.0.0.1')
    await once(server, 'listening')
    const { port } = server.address() as { port: number }
    await once(server.close(), 'close')
    if (reserved.has(port)) continue
    reserved.add(port)
    return { port, release: () => void reserved.delete(port) }
  }
}

async function dialAt(port: number, host: string): Promise<Socket> {
  const socket = connect({ port, host })
  await once(socket, 'connect')
  return socket
}

/** A server that binds `localhost` may get either address. */
export const dial = (port: number) => dialAt(port, '127.0.0.1').catch(() => dialAt(port, '::1'))

/** The TCP sockets in a process's network. Only Linux tells. */
export function socketsAround(pid: number) {
  const rows = ['tcp', 'tcp6'].flatMap(
    (table) => textAt(`/proc/${pid}/net/${table}`)?.split('\n').slice(1, -1) ?? [],
  )
  return rows.map((row) => {
    const cells = row.trim().split(/ +/)
    return {
      port: Number.parseInt(cells[1]?.split(':')[1] ?? '', 16),
      listens: cells[3] === '0A',
      inode: cells[9],
    }
  })
}

/** The ports on which any of these processes listens, lowest first. */
export function portsOf(pids: readonly number[]): number[] {
  const openFiles = (pid: number) =>
    (ifVisible(() => namesIn(`/proc/${pid}/fd`)) ?? []).map((fd) =>
      ifVisible(() => readlinkSync(`/proc/${pid}/fd/${fd}`)),
    )
  const listening = pids[0] === undefined ? [] : socketsAround(pids[0]).filter(({ listens }) => listens)
  const held = new Set(listening.length === 0 ? [] : pids.flatMap(openFiles))
  const ports = listening.filter(({ inode }) => held.has(`socket:[${inode}]`)).map(({ port }) => port)
  return [...new Set(ports)].sort((a, b) => a - b)
}
