import { EventEmitter } from 'node:events'
import type { Readable, Writable } from 'node:stream'

interface Message {
  id?: number
  method?: string
  params?: unknown
  result?: unknown
  error?: { message: string }
}

/** A page can make a message as long as it likes. */
const LONGEST_MESSAGE = 64_000_000

export type DevTools = ReturnType<typeof connectDevTools>

/** Chromium's DevTools protocol over a pipe, where each message is JSON that ends in a NUL. */
export function connectDevTools({ stdin, stdout }: { stdin: Writable; stdout: Readable }) {
  const events = new EventEmitter()
  const replies = new Map<number, (reply: Message) => void>()
  let lastId = 0

  async function read(): Promise<never> {
    let rest = ''
    for await (const chunk of stdout.setEncoding('utf8') as AsyncIterable<string>) {
      const parts = chunk.split('\0')
      parts[0] = rest + parts[0]
      rest = parts.pop() ?? ''
      if (rest.length > LONGEST_MESSAGE) throw new Error('The page sent too much.')
      for (const message of parts.map((part): Message => JSON.parse(part))) {
        if (message.method) events.emit(message.method, message.params)
        else replies.get(message.id ?? 0)?.(message)
      }
    }
    throw new Error('The browser has exited.')
  }

  function send<Result>(method: string, params: object = {}, sessionId?: string): Promise<Result> {
    const id = ++lastId
    stdin.write(`${JSON.stringify({ id, method, params, sessionId })}\0`)
    return new Promise((resolve, reject) => {
      replies.set(id, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result as Result),
      )
    })
  }

  // `lost` reports it.
  stdin.on('error', () => stdin.destroy())
  return { events, send, /** Rejects once no more replies can come. */ lost: read() }
}
