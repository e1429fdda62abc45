import type { Block, Frozen, Message, Price, Settings, Usage } from '@anabranch/core'
import type { Dialect } from './dialect.ts'

/** A pure function of the record. Cache markers and limits are added when it is sent. */
export interface ModelRequest {
  readonly settings: Frozen<Settings>
  readonly messages: Frozen<Message[]>
}

export interface BilledUsage extends Usage {
  /** After a search, the token counts add up the several passes that the provider made over the request. */
  readonly searches?: number
  /** What the server says that the request cost. */
  readonly reportedUsd?: number
}

export type CacheTtl = '5m' | '1h'

/** Where a request asks for cache entries: after the system text, and after blocks of its messages. */
export interface Markers {
  readonly ttl: CacheTtl
  readonly system: boolean
  readonly blocks: readonly { readonly message: number; readonly block: number }[]
}

export interface StreamOptions {
  readonly signal: AbortSignal
  readonly maxTokens?: number
  readonly markers?: Markers
  /** Requests with one key go where each other's prefixes are cached. */
  readonly cacheKey?: string
  onDelta(kind: 'text' | 'thinking', text: string): void
  /** The first content has arrived, so others can read what this request cached. */
  onBegin?(): void
  /** The usage so far. It is billed even if the stream then breaks. */
  onUsage?(usage: BilledUsage): void
  /** The server says that a rate limit is used up for this long. */
  onExhausted?(milliseconds: number): void
}

export interface RemoteOptions extends StreamOptions {
  readonly maxTokens: number
  readonly dialect: Dialect
  /** The model can be asked to think. */
  readonly thinks: boolean
}

export interface ModelReply {
  readonly blocks: Block[]
  readonly stopReason: string
  /** The server's own words, such as why it refused. */
  readonly stopDetail?: string
  readonly usage: BilledUsage
  readonly isOllama?: boolean
}

export interface Provider {
  stream(request: ModelRequest, options: StreamOptions): Promise<ModelReply>
}

export interface ListedModel {
  readonly id: string
  readonly name?: string
  readonly contextWindow?: number
  readonly maxOutput?: number
  readonly price?: Price
  readonly thinks?: boolean
  readonly seesImages?: boolean
  readonly isOllama?: boolean
}

/** A provider behind HTTP. It fails with a `ModelError`, or with the reason of an aborted signal. */
export interface RemoteProvider {
  stream(request: ModelRequest, options: RemoteOptions): Promise<ModelReply>
  list(signal: AbortSignal): Promise<ListedModel[]>
}
