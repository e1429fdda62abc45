import type { Readable, Writable } from 'node:stream'
import { AnabranchError, headline, toAnabranchError } from '@anabranch/core'
import * as z from 'zod/mini'
import { encodeFrame, frameDecoder } from './frames.ts'

export interface Call {
  readonly signal: AbortSignal
  /** Live text for the caller. It is dropped while the connection is backed up. */
  emit(text: string): void
}

export interface CallOptions {
  signal?: AbortSignal
  onText?(text: string): void
}

export interface Peer {
  /** An abort is passed on, and the call still ends with the other side's answer. */
  call(method: string, input: unknown, options?: CallOptions): Promise<unknown>
  /** Resolves with the reason. */
  readonly closed: Promise<string>
  isClosed(): boolean
  close(reason: string): void
}

const KINDS = [
  'invalid',
  'forbidden',
  'not-found',
  'conflict',
  'too-large',
  'unavailable',
  'internal',
] as const

const id = z.number()
const messageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call'), id, method: z.string(), input: z.unknown() }),
  z.object({ type: z.literal('abort'), id }),
  z.object({ type: z.literal('text'), id, text: z.string() }),
  z.object({ type: z.literal('reply'), id, output: z.unknown() }),
  z.object({ type: z.literal('aborted'), id }),
  z.object({
    type: z.literal('error'),
    id,
    code: z.string(),
    message: z.string(),
    hint: z.string(),
    kind: z.catch(z.enum(KINDS), 'internal'),
  }),
  z.object({ type: z.enum(['ping', 'pong']) }),
])

type Message = z.infer<typeof messageSchema>

/** Silence is counted in pings and not by the clock, so that a laptop's sleep cuts nobody off. */
const SILENT_PINGS = 12
const BACKLOG_BYTES = 8_000_000

export const workerLost = (reason: string) =>
  new AnabranchError('worker-lost', `The worker was lost: ${reason}.`, {
    hint: 'Nothing that was recorded is affected. Try again, and another worker takes over.',
    kind: 'unavailable',
  })

export const isWorkerLost = (error: unknown): error is AnabranchError =>
  error instanceof AnabranchError && error.code === 'worker-lost'

/** One end of a connection on which either side may call the other. */
export function openPeer(
  [input, output]: [Readable, Writable],
  answer: (method: string, input: unknown, call: Call) => unknown,
  silenceMs: number,
): Peer {
  const asked = new Map<number, (message: Message) => void>()
  const answering = new Map<number, AbortController>()
  let nextId = 0
  let silence = 0
  let reason: string | undefined
  let onClosed: (reason: string) => void = () => {}

  const send = (message: Message) => void (reason === undefined && output.write(encodeFrame(message)))

  function close(why: string) {
    if (reason !== undefined) return
    reason = why
    clearInterval(pinging)
    output.end()
    onClosed(why)
    for (const [id, settle] of asked)
      settle({ type: 'error', id, ...workerLost(why).toJSON(), kind: 'unavailable' })
    for (const stop of answering.values()) stop.abort()
  }

  const pinging = setInterval(() => {
    if (++silence > SILENT_PINGS) close(`it has not answered for ${silenceMs / 1000} s`)
    send({ type: 'ping' })
  }, silenceMs / SILENT_PINGS).unref()

  async function serve(id: number, method: string, input: unknown) {
    const stop = new AbortController()
    const emit = (text: string) => output.writableLength < BACKLOG_BYTES && send({ type: 'text', id, text })
    answering.set(id, stop)
    try {
      send({
        type: 'reply',
        id,
        output: (await answer(method, input, { signal: stop.signal, emit })) ?? null,
      })
    } catch (thrown) {
      const error = toAnabranchError(thrown)
      if (stop.signal.aborted) send({ type: 'aborted', id })
      else
        send({
          type: 'error',
          id,
          ...error.toJSON(),
          kind: error.kind === 'unauthorized' ? 'forbidden' : error.kind,
        })
    } finally {
      answering.delete(id)
    }
  }

  const decode = frameDecoder((value) => {
    const { data: message } = messageSchema.safeParse(value)
    if (!message) throw new Error('a message has the wrong form')
    if (message.type === 'call') void serve(message.id, message.method, message.input)
    else if (message.type === 'abort') answering.get(message.id)?.abort()
    else if (message.type === 'ping') send({ type: 'pong' })
    else if ('id' in message) asked.get(message.id)?.(message)
  })

  input.on('data', (chunk: Buffer) => {
    silence = 0
    try {
      if (reason === undefined) decode(chunk)
    } catch (error) {
      close(`it does not speak the protocol (${headline(toAnabranchError(error).message, 100)})`)
    }
  })
  for (const stream of [input, output]) stream.on('error', () => close('its connection broke'))
  input.on('close', () => close('it was killed or cut off')).resume()

  const call: Peer['call'] = (method, input, { signal, onText } = {}) =>
    new Promise((resolve, reject) => {
      if (reason !== undefined) throw workerLost(reason)
      signal?.throwIfAborted()
      const id = nextId++
      let stopTimer: NodeJS.Timeout | undefined
      function abort() {
        send({ type: 'abort', id })
        // A stopped command's files are still recorded, which may take a while.
        stopTimer = setTimeout(() => close('it did not stop when told to'), 2 * silenceMs)
      }
      signal?.addEventListener('abort', abort)
      asked.set(id, (message) => {
        if (message.type === 'text') return onText?.(message.text)
        asked.delete(id)
        clearTimeout(stopTimer)
        signal?.removeEventListener('abort', abort)
        if (message.type === 'reply') resolve(message.output)
        else if (message.type === 'error') reject(new AnabranchError(message.code, message.message, message))
        else reject(signal?.reason ?? workerLost('it gave up a call'))
      })
      send({ type: 'call', id, method, input })
    })

  return {
    call,
    close,
    closed: new Promise((resolve) => (onClosed = resolve)),
    isClosed: () => reason !== undefined,
  }
}
