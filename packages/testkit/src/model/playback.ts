import type { ServerResponse } from 'node:http'
import type { ApiFailure } from './protocol/failure.ts'
import type { Exchange, Protocol } from './protocol/protocol.ts'
import type { ReceivedRequest } from './protocol/request.ts'
import { blockTokens } from './protocol/tokens.ts'
import type { ContentPart, Hold, Part } from './protocol/turns.ts'
import type { WireBlock } from './protocol/wire.ts'

export function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  response.end(JSON.stringify(body))
}

export function sendFailure(response: ServerResponse, protocol: Protocol, failure: ApiFailure): void {
  sendJson(response, failure.status, protocol.errorBody(failure), failure.headers)
}

/** Two deltas where there is room, so that a client which keeps only one is found out. */
function halves(text: string): string[] {
  const characters = [...text]
  const middle = Math.ceil(characters.length / 2)
  return [characters.slice(0, middle).join(''), characters.slice(middle).join('')].filter(Boolean)
}

function contentOf(part: ContentPart): { block: WireBlock; pieces: (string | Hold)[] } {
  if (part.kind === 'redacted-thinking') return { block: { type: 'redacted_thinking' }, pieces: [] }
  if (part.kind === 'block')
    return { block: part.block, pieces: [part.block.text ?? JSON.stringify(part.block.input) ?? ''] }
  if (part.kind === 'call') {
    const json = JSON.stringify(part.input)
    return {
      block: { type: 'tool_use', name: part.name, input: part.cut ? {} : part.input },
      pieces: [part.cut ? json.slice(0, -3) : json],
    }
  }
  const text = part.pieces.filter((piece) => typeof piece === 'string').join('')
  return { block: { type: part.kind, [part.kind]: text }, pieces: part.pieces }
}

interface Stage {
  protocol: Protocol
  exchange: Exchange
  request: ReceivedRequest
  response: ServerResponse
  streams: boolean
}

/** Plays a turn to the client. Once the client has gone, the rest of it has no effect. */
export async function play(parts: readonly Part[], stage: Stage): Promise<void> {
  const { protocol, exchange, request, response, streams } = stage
  const blocks: WireBlock[] = []
  const gone = () => request.state === 'aborted'

  function write(events: string) {
    request.usage = exchange.usage
    if (!streams) return
    if (!response.headersSent) {
      response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' })
      response.write(exchange.start())
    }
    if (events) response.write(events)
  }

  async function writeBlock(part: ContentPart) {
    const content = contentOf(part)
    const block = exchange.seal(content.block, blocks)
    const index = blocks.push(block) - 1
    if (index === 0) exchange.publishCache()
    write(exchange.blockStart(block, index))
    for (const piece of content.pieces) {
      if (typeof piece !== 'string') await piece.wait()
      else for (const half of halves(piece)) write(exchange.blockDelta(block, index, half))
      if (gone()) return
    }
    if (block.type === 'web_search_tool_result') exchange.usage.searches = (exchange.usage.searches ?? 0) + 1
    exchange.usage.output += blockTokens(block)
    write(exchange.blockStop(block, index))
  }

  function finish(reason: string) {
    if (blocks.length === 0) exchange.publishCache()
    request.state = 'answered'
    write(exchange.stop(reason))
    if (streams) response.end()
    else sendJson(response, 200, exchange.whole(blocks, reason))
  }

  function fault(part: Part) {
    if (part.kind === 'http-error' && response.headersSent) {
      throw new Error('httpError() cannot follow content: use errorEvent().')
    }
    request.state = 'faulted'
    if ('failure' in part && (part.kind === 'http-error' || !streams)) {
      sendFailure(response, protocol, part.failure)
    } else if (part.kind === 'drop' || !streams) {
      // Unlike destroy(), this delivers what was written before.
      setImmediate(() => response.socket?.end())
    } else {
      write('failure' in part ? exchange.error(part.failure) : '')
      response.end()
    }
  }

  for (const part of parts) {
    if (gone()) return
    switch (part.kind) {
      case 'gate':
        await part.wait()
        break
      case 'begin':
        write('')
        break
      case 'text':
      case 'thinking':
      case 'redacted-thinking':
      case 'call':
      case 'block':
        await writeBlock(part)
        break
      case 'stop':
        return finish(part.reason)
      default:
        return fault(part)
    }
  }
  if (!gone()) finish(blocks.some((block) => block.type === 'tool_use') ? 'tool_use' : 'end_turn')
}
