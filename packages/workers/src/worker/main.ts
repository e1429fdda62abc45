// The worker: a workspace that answers on standard input and output, and exits when its input ends.

import { randomUUID } from 'node:crypto'
import { dirname, join as joinPath } from 'node:path'
import type { Duplex } from 'node:stream'
import { openPeer } from '../wire/peer.ts'
import { GREETING, type Method } from '../wire/requests.ts'
import { createStreams, join } from '../wire/streams.ts'
import { checkoutHandlers } from './checkouts.ts'
import { openWorkerContext, type WorkerContext } from './context.ts'
import { fileHandlers } from './files.ts'
import type { Handlers } from './handlers.ts'

/** Longer than the server waits, whose own work may hold up its pings. */
const SILENCE_MS = 180_000
const CLOSING_MS = 5000

const folder = process.cwd()
// The network helper is started with `execPath`, and a Node that the server sent needs its wrapper script.
if (dirname(process.execPath) === joinPath(folder, 'kit/node'))
  process.execPath = joinPath(folder, 'kit/bin/node')

const streams = createStreams(() => peer)
let context: WorkerContext | undefined
let handlers: Omit<Handlers, 'open'> | undefined

function dial(socket: number, from: Duplex) {
  const stream = randomUUID()
  const to = streams.open(stream)
  from.on('error', () => to.destroy())
  peer.call('dial', { socket, stream }).then(
    () => join(from, to),
    () => from.destroy(new Error('The server refused the connection.')),
  )
}

const open: Handlers['open'] = async (request) => {
  context = await openWorkerContext(folder, request, dial)
  handlers = { ...fileHandlers(context), ...checkoutHandlers(context, streams) }
  return { id: context.id, ...context.workspace.runner }
}

process.stdout.write(`${GREETING}\n`)
const peer = openPeer(
  [process.stdin, process.stdout],
  (method, input, call) =>
    method === 'stream'
      ? streams.receive(input)
      : { open, ...handlers }[method as Method]?.(input as never, call),
  SILENCE_MS,
)

await peer.closed
setTimeout(() => process.exit(1), CLOSING_MS)
streams.closeAll()
await context?.close()
process.exit(0)
