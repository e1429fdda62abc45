import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { median, medianOf, timed } from '../harness/measure.ts'
import { MODEL } from './contender.ts'
import type { Ours } from './ours.ts'

const REQUESTS = 60

function instantReply(turn: number): string {
  const isLast = turn === REQUESTS
  const usage = { input_tokens: 40, cache_read_input_tokens: 600_000, output_tokens: 30 }
  const [block, delta] = isLast
    ? [
        { type: 'text', text: '' },
        { type: 'text_delta', text: 'Done.' },
      ]
    : [
        { type: 'tool_use', id: `toolu_${turn}`, name: 'read_file', input: {} },
        { type: 'input_json_delta', partial_json: '{"path":"notes.txt"}' },
      ]
  const events = [
    { type: 'message_start', message: { id: `msg_${turn}`, model: MODEL, content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: isLast ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ]
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
}

/**
 * From one request to the next, while a fork of the head reads a file over and over. That is two recorded steps.
 * The clock runs from an instant reply until the next request is handed to HTTP, so it times the engine and the SDK.
 */
export async function engineTime({ harness, head }: Ours) {
  const turns: number[] = []
  let answeredAt = 0
  let body = ''
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return void response.writeHead(404).end()
    body = await text(request)
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(instantReply(turns.length))
    answeredAt = performance.now()
  })
  const onRequest = (message: unknown) => {
    const { request } = message as { request: { method: string } }
    if (request.method === 'POST') turns.push(performance.now() - answeredAt)
  }
  await once(server.listen(0, '127.0.0.1'), 'listening')
  subscribe('undici:request:create', onRequest)
  try {
    const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
    const environment = { ...harness.environment, anthropic: { ...harness.environment.anthropic, baseUrl } }
    const [fork] = await harness.fork(head(), ['Read the notes.'], { environment })
    if (fork?.result?.verdict !== 'done' || turns.length !== REQUESTS) throw new Error(fork?.result?.summary)
  } finally {
    unsubscribe('undici:request:create', onRequest)
    server.close().closeAllConnections()
  }
  const request: unknown = JSON.parse(body)
  const serialiseMs = await medianOf(REQUESTS, () => timed(() => JSON.stringify(request)))
  return { turnMs: median(turns.slice(1)), serialiseMs, bytes: Buffer.byteLength(body) }
}
