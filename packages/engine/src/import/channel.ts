// A worker's job answers once. An import has much to say on the way, and says it through a port.
import { on } from 'node:events'
import { MessageChannel, type MessagePort } from 'node:worker_threads'

/** How many messages the worker may be ahead. Node handles all that wait without a pause. */
const AHEAD = 3

export interface Outlet<Message> {
  /** Waits while the reader is behind. */
  send(message: Message): Promise<void>
  /** For small messages that need no answer. */
  tell(message: Message): void
}

type Envelope<Message> = { message: Message; answer: boolean } | null

/** The worker's end. */
export async function sendThrough<Message>(
  port: MessagePort,
  work: (outlet: Outlet<Message>) => Promise<void>,
) {
  let unanswered = 0
  let isClosed = false
  let resume = () => {}
  port.on('message', () => {
    unanswered--
    resume()
  })
  port.on('close', () => {
    isClosed = true
    resume()
  })
  const post = (envelope: Envelope<Message>) => {
    if (isClosed) throw new Error('The import was ended.')
    port.postMessage(envelope)
  }
  await work({
    tell: (message) => post({ message, answer: false }),
    async send(message) {
      while (unanswered >= AHEAD && !isClosed) await new Promise<void>((resolve) => (resume = resolve))
      unanswered++
      post({ message, answer: true })
    },
  })
  post(null)
}

/** The reader's end. Leaving the loop early ends the job, at its next message. */
export async function* receiveFrom<Message>(
  start: (port: MessagePort) => Promise<unknown>,
  signal: AbortSignal,
): AsyncGenerator<Message> {
  const { port1, port2 } = new MessageChannel()
  const stop = new AbortController()
  const ended = AbortSignal.any([signal, stop.signal])
  const job = start(port2).catch((error: unknown) => stop.abort(error))
  try {
    for await (const [envelope] of on(port1, 'message', { signal: ended }) as AsyncIterable<
      [Envelope<Message>]
    >) {
      ended.throwIfAborted()
      if (envelope === null) return
      yield envelope.message
      if (envelope.answer) port1.postMessage(null)
    }
  } catch (error) {
    throw ended.aborted ? ended.reason : error
  } finally {
    port1.close()
    await job
  }
}
