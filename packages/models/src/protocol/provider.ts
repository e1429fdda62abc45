import type { Block, Frozen, Message, Settings, Usage } from '@anabranch/core'

/** A pure function of the record. Cache markers and limits are added when it is sent. */
export interface ModelRequest {
  readonly settings: Frozen<Settings>
  readonly messages: Frozen<Message[]>
}

/** After a search, the token counts add up the several passes that the provider made over the request. */
export type BilledUsage = Usage & { readonly searches?: number }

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
  onDelta(kind: 'text' | 'thinking', text: string): void
  /** The first content has arrived, so others can read what this request cached. */
  onBegin?(): void
  /** The usage so far. It is billed even if the stream then breaks. */
  onUsage?(usage: BilledUsage): void
  /** The server says that a rate limit is used up for this long. */
  onExhausted?(milliseconds: number): void
}

export interface ModelReply {
  readonly blocks: Block[]
  readonly stopReason: string
  /** The server's own words, such as why it refused. */
  readonly stopDetail?: string
  readonly usage: BilledUsage
}

export interface Provider {
  stream(request: ModelRequest, options: StreamOptions): Promise<ModelReply>
}

export interface ListedModel {
  readonly id: string
  readonly name?: string
  readonly contextWindow?: number
  readonly maxOutput?: number
}

/** A provider behind HTTP. It fails with a `ModelError`, or with the reason of an aborted signal. */
export interface RemoteProvider extends Provider {
  list(signal: AbortSignal): Promise<ListedModel[]>
}
