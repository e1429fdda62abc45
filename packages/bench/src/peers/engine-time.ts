import { forkStep } from '@anabranch/graph'
import { median, medianOf, timed } from '../harness/measure.ts'
import { MODEL, nth } from './contender.ts'
import type { Ours } from './ours.ts'

const REQUESTS = 60

function instantReply(turn: number): Response {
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
  const stream = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
  return new Response(stream, { headers: { 'content-type': 'text/event-stream' } })
}

/**
 * From one request to the next, while a fork of the head reads a file over and over. That is two recorded steps.
 * `fetch` answers at once, so the time is the engine's and the SDK's alone.
 */
export async function engineTime({ harness, head }: Ours) {
  const realFetch = globalThis.fetch
  const turns: number[] = []
  let answeredAt = 0
  let body = ''
  globalThis.fetch = async (url, init) => {
    if (init?.method !== 'POST') return realFetch(url, init)
    turns.push(performance.now() - answeredAt)
    body = String(init.body)
    const response = instantReply(turns.length)
    answeredAt = performance.now()
    return response
  }
  try {
    // The SDK keeps the `fetch` that it finds when its client is made.
    await harness.restart()
    const forks = await forkStep(harness.engine.kernel, head(), { variants: [{ prompt: 'Read the notes.' }] })
    const { result } = await harness.rest(nth(forks, 0))
    if (result?.verdict !== 'done' || turns.length !== REQUESTS) throw new Error(result?.summary)
  } finally {
    globalThis.fetch = realFetch
  }
  const request: unknown = JSON.parse(body)
  const serialiseMs = await medianOf(REQUESTS, () => timed(() => JSON.stringify(request)))
  return { turnMs: median(turns.slice(1)), serialiseMs, bytes: Buffer.byteLength(body) }
}
