import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { dirname, join } from 'node:path'
import { shellWord } from '@anabranch/core'
import { SYSTEM_PATH } from '../shell/variables.ts'
import type { Entrance } from './entrance.ts'

const USUAL_PORT = 3000
const MAX_CONNECTIONS = 500

// Runs in the sandbox. Once something listens there, it keeps one spare connection to the Unix
// socket, and joins it to the app when a byte comes down it. Calls only ever go outwards: were
// the socket the sandbox's own, a symlink in its place could lead this process to any other.
const RELAY = `
const { readFileSync, existsSync } = require("fs")
const { connect } = require("net")
const [path, usual, only] = process.argv.slice(1)
const rows = (file) => existsSync(file) ? readFileSync(file, "utf8").split("\\n") : []
function findApp() {
  const open = [...rows("/proc/net/tcp"), ...rows("/proc/net/tcp6")]
    .map((row) => row.trim().split(/[ :]+/))
    .filter((cells) => cells[5] === "0A")
    .map(([, address, port]) => ({ host: /^0{25}1/.test(address) ? "::1" : "127.0.0.1", port: parseInt(port, 16) }))
    .sort((a, b) => a.port - b.port)
  return open.find(({ port }) => port === Number(usual)) ?? (only ? undefined : open[0])
}
let known
setInterval(() => { known = undefined }, 1000)
function offer() {
  const outer = connect(path).on("error", () => outer.destroy())
  outer.once("readable", () => {
    if (!outer.read(1)) return
    offer()
    known ??= findApp()
    if (!known) return outer.destroy()
    const inner = connect(known).on("error", () => outer.destroy())
    outer.on("close", () => inner.destroy()).pipe(inner).pipe(outer)
  })
}
const looking = setInterval(() => { if (findApp()) { clearInterval(looking); offer() } }, 100)
`

/** So that the shell numbers the lines of the user's command from 1. */
const ONE_LINE = `eval(${JSON.stringify(RELAY)})`

/** For a command with a network of its own. With no port named, it finds the one that the app has taken. */
export async function openBridge(named: number | null, searchPath = SYSTEM_PATH): Promise<Entrance> {
  // Not in the data folder, since a socket's path must be short.
  const folder = mkdtempSync('/tmp/anabranch-bridge-')
  const path = join(folder, 'socket')
  const removeFolder = () => rmSync(folder, { recursive: true, force: true })
  const spares: Socket[] = []
  const waiting: ((socket: Socket | null) => void)[] = []
  const server = createServer((socket) => {
    socket.on('error', () => socket.destroy())
    const taker = waiting.shift()
    if (taker) taker(socket)
    else spares.push(socket)
  })
  server.maxConnections = MAX_CONNECTIONS
  // The sandbox's mount keeps the socket from then on, so a server that is killed leaves no file.
  server.once('connection', removeFolder)
  await once(server.listen(path), 'listening').catch((error) => {
    removeFolder()
    throw error
  })
  const port = named ?? USUAL_PORT
  const relay = [process.execPath, '-e', ONE_LINE, path, String(port), named === null ? '' : 'only']
  return {
    port,
    preamble: `(${relay.map(shellWord).join(' ')} &);`,
    // A sandbox shows what the variables name: here the socket, and the Node that runs the relay.
    variables: { ANABRANCH_BRIDGE: path, PATH: `${searchPath}:${dirname(process.execPath)}` },
    listening: async (signal) => void (await once(server, 'connection', { signal })),
    async connect() {
      const next = () => new Promise<Socket | null>((resolve) => waiting.push(resolve))
      const socket = server.listening ? (spares.shift() ?? (await next())) : null
      if (!socket) throw new Error('The command has ended.')
      socket.write('\n')
      return socket
    },
    close() {
      server.close()
      for (const socket of spares.splice(0)) socket.destroy()
      for (const taker of waiting.splice(0)) taker(null)
      removeFolder()
    },
  }
}
