import { AnabranchError, type ServerEvent, toAnabranchError } from '@anabranch/core'
import { createParser } from 'eventsource-parser'
import { type ServerAddress, send } from './client.ts'
import { overFetch, type Transport } from './transport.ts'

interface WatchOptions {
  /** The last durable event already known. Left out, the stream starts from now. */
  after?: number
  signal: AbortSignal
  transport?: Transport
  onEvent(event: ServerEvent): void
  /** The stream broke and will be tried again, until `signal` aborts. A `ready` event says that it is back. */
  onLost?(error: AnabranchError): void
}

const RETRY_MS = [100, 300, 1000, 2000]

/** Follows the event stream until `signal` aborts, resuming after each break from the last durable event. */
export async function watchEvents(address: ServerAddress, options: WatchOptions): Promise<void> {
  const { signal, transport = overFetch } = options
  let after = options.after
  let failures = 0

  const onEvent = ({ data }: { data: string }) => {
    const event = JSON.parse(data) as ServerEvent
    if ('seq' in event) after = event.seq
    failures = 0
    options.onEvent(event)
  }

  while (!signal.aborted) {
    let error = new AnabranchError('server-unreachable', 'The connection to the Anabranch server was lost.', {
      hint: 'Start it again with `npm start` or `anabranch serve`.',
      kind: 'unavailable',
    })
    try {
      const reply = await send(transport, address, 'GET /events', { query: { after }, signal })
      const parser = createParser({ onEvent })
      const pieces = reply.text()[Symbol.asyncIterator]()
      // A read fails when the connection drops; a fault in the listener is another matter.
      const read = () => pieces.next().catch(() => undefined)
      for (let piece = await read(); piece && !piece.done; piece = await read()) parser.feed(piece.value)
    } catch (thrown) {
      error = toAnabranchError(thrown)
    }
    if (signal.aborted) return
    options.onLost?.(error)
    if (signal.aborted) return
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]))
  }
}
