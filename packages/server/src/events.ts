import { AnabranchError, type ServerEvent } from '@anabranch/core'
import type { KernelParts } from '@anabranch/graph'
import type { Handler } from 'hono'
import * as z from 'zod'
import { checked } from './request.ts'

const MAX_STREAMS = 256
/** A client with this much unread is dropped. It reconnects and catches up from the store. */
const MAX_UNREAD_BYTES = 16_000_000
const HEARTBEAT_MS = 15_000

export const eventsQuery = z.object({ after: z.coerce.number().int().nonnegative().optional() })

// Every client gets the same batch, so it is encoded once.
const encoded = new WeakMap<object, Uint8Array>()

function encode(events: readonly ServerEvent[]): Uint8Array {
  const frame = (event: ServerEvent) =>
    `${'seq' in event ? `id: ${event.seq}\n` : ''}data: ${JSON.stringify(event)}\n\n`
  const bytes = encoded.get(events) ?? Buffer.from(events.map(frame).join(''))
  encoded.set(events, bytes)
  return bytes
}

/** Server-sent events. The engine only ever hands a batch over, so no client can slow an agent. */
export function eventStream(source: KernelParts['events']): Handler {
  let open = 0
  return (c) => {
    const { after } = checked(
      eventsQuery,
      { after: c.req.query('after') ?? c.req.header('last-event-id') },
      'query',
    )
    if (open >= MAX_STREAMS) {
      throw new AnabranchError('too-many-streams', `${MAX_STREAMS} event streams are already open.`, {
        hint: 'Close some tabs or scripts.',
        kind: 'unavailable',
      })
    }
    const ended = new AbortController()
    const start = (stream: ReadableStreamDefaultController<Uint8Array>) => {
      const write = (bytes: Uint8Array) => {
        if ((stream.desiredSize ?? 0) > 0) return stream.enqueue(bytes)
        ended.abort()
        stream.close()
      }
      const unsubscribe = source.subscribe(after, (events) => write(encode(events)))
      const heartbeat = setInterval(() => write(Buffer.from(':\n\n')), HEARTBEAT_MS).unref()
      open++
      ended.signal.addEventListener('abort', () => {
        unsubscribe()
        clearInterval(heartbeat)
        open--
      })
    }
    c.req.raw.signal.addEventListener('abort', () => ended.abort())
    const limit = new ByteLengthQueuingStrategy({ highWaterMark: MAX_UNREAD_BYTES })
    const body = new ReadableStream({ start, cancel: () => ended.abort() }, limit)
    return c.body(body, 200, { 'content-type': 'text/event-stream', 'transfer-encoding': 'chunked' })
  }
}
