import type { Block, Frozen, Message, Settings, Usage } from '@anabranch/core'

/** A pure function of the record. Cache markers and limits are added when it is sent. */
export interface ModelRequest {
  readonly settings: Frozen<Settings>
  readonly messages: Frozen<Message[]>
}

export interface StreamOptions {
  readonly signal: AbortSignal
  onDelta(kind: 'text' | 'thinking', text: string): void
}

export interface ModelReply {
  readonly blocks: Block[]
  readonly stopReason: string
  readonly usage: Usage
}

export interface Provider {
  stream(request: ModelRequest, options: StreamOptions): Promise<ModelReply>
}
