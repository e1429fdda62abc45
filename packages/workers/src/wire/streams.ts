import { Duplex } from 'node:stream'
import * as z from 'zod/mini'
import { Bytes } from './frames.ts'
import type { Peer } from './peer.ts'

const pieceSchema = z.object({
  id: z.string(),
  piece: z.union([z.instanceof(Bytes), z.enum(['end', 'close'])]),
})

type Piece = z.infer<typeof pieceSchema>['piece']

export type Streams = ReturnType<typeof createStreams>

/** Sockets and pipes over a connection. A write waits for the reader, so that one slow stream holds up no other. */
export function createStreams(peer: () => Peer) {
  const open = new Map<string, (piece: Piece) => Promise<void> | undefined>()

  /** Both sides open an id, before either writes to it. */
  function openStream(id: string): Duplex {
    let wanted: (() => void) | undefined
    const send = (piece: Piece) => peer().call('stream', { id, piece })
    const pass = (piece: Piece, done: () => void) => {
      const drop = () => {
        receive('close')
        done()
      }
      send(piece).then(() => done(), drop)
    }
    const stream = new Duplex({
      read: () => wanted?.(),
      write: (chunk: Buffer, _, done) => pass(new Bytes(chunk), done),
      final: (done) => pass('end', done),
      destroy(error, done) {
        wanted?.()
        // If the connection has gone, so has the other end.
        if (open.delete(id)) send('close').catch(() => undefined)
        done(error)
      },
    })
    let ended = false
    function receive(piece: Piece) {
      if (piece instanceof Bytes) {
        if (ended || stream.push(piece.data)) return
        return new Promise<void>((resolve) => (wanted = resolve))
      }
      if (!ended) stream.push(null)
      ended = true
      if (piece === 'end' || !open.delete(id)) return
      // What has come is still there to read.
      if (stream.readableLength === 0) setImmediate(() => stream.destroy())
      else stream.once('end', () => stream.destroy())
    }
    open.set(id, receive)
    return stream
  }

  return {
    open: openStream,
    count: () => open.size,
    receive(input: unknown) {
      const { id, piece } = pieceSchema.parse(input)
      return open.get(id)?.(piece)
    },
    closeAll() {
      for (const receive of open.values()) receive('close')
    },
  }
}

/** Joins two streams until either has closed. */
export function join(socket: Duplex, stream: Duplex) {
  socket.on('error', () => stream.destroy())
  socket.on('close', () => stream.end(() => stream.destroy()))
  stream.on('error', () => socket.destroy())
  stream.on('close', () => socket.end(() => socket.destroy()))
  socket.pipe(stream).pipe(socket)
}
