import type { IncomingHttpHeaders } from 'node:http'
import type { ModelRules } from './catalog.ts'
import type { ApiFailure } from './failure.ts'
import type { BilledUsage, ProtocolName } from './request.ts'
import type { Context, RequestBody, WireBlock } from './wire.ts'

export interface Arrival {
  readonly body: RequestBody
  readonly headers: IncomingHttpHeaders
  readonly rules: ModelRules
  /** Counts this server's requests, so that ids differ where requests do not. */
  readonly serial: number
}

/** What one protocol does with one accepted request. */
export interface Exchange extends Wording {
  /** The input's share of the bill, as the cache stood when the request arrived. */
  readonly usage: BilledUsage
  /** The request only warms the cache, and gets no content. */
  readonly warmsOnly: boolean
  /** Called at the first content: from now on, others can read what this request cached. */
  publishCache(): void
  /** Adds what only the server knows to a block that follows `earlier` in this reply: an id or a signature. */
  seal(block: WireBlock, earlier: readonly WireBlock[]): WireBlock
}

/** A reply on the wire. The methods for a stream return server-sent events. */
export interface Wording {
  start(): string
  blockStart(block: WireBlock, index: number): string
  blockDelta(block: WireBlock, index: number, text: string): string
  blockStop(block: WireBlock, index: number): string
  stop(reason: string): string
  error(failure: ApiFailure): string
  /** The reply to a request that does not stream. */
  whole(blocks: readonly WireBlock[], reason: string): unknown
}

export interface Accepted extends Exchange {
  /** The request in the Messages API's shape. */
  readonly context: Context
}

export interface Protocol {
  readonly name: ProtocolName
  /** Throws an `ApiFailure` for whatever the API would reject. */
  accept(arrival: Arrival): Accepted
  errorBody(failure: ApiFailure): unknown
}
