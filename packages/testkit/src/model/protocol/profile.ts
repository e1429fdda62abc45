import type { IncomingHttpHeaders } from 'node:http'
import type { ApiFailure } from './failure.ts'
import type { BilledUsage } from './request.ts'
import type { WireBlock } from './wire.ts'

export interface ChatPart {
  type: string
  text?: string
  thinking?: ChatPart[]
  image_url?: { url?: string }
}

export interface ChatCall {
  id?: string
  type?: string
  function?: { name?: string; arguments?: string }
  extra_content?: { google?: { thought_signature?: string } }
}

export interface ChatMessage {
  role: string
  content?: string | ChatPart[] | null
  tool_call_id?: string
  tool_calls?: ChatCall[]
  reasoning?: string
  reasoning_content?: string
  reasoning_details?: { text?: string; signature?: string }[]
}

export interface ChatBody {
  messages: ChatMessage[]
  [parameter: string]: unknown
}

/** How one real server differs from plain chat completions, as far as it is known without running it. */
export interface Profile {
  /** A model that it serves. */
  readonly model: string
  readonly hasResponses?: boolean
  /** Parameters and fields of a reply's message that it takes beyond OpenAI's. */
  readonly extraFields?: readonly string[]
  /** Throws for what only this server refuses. */
  check?(body: ChatBody): void
  checkHeaders?(headers: IncomingHttpHeaders): void
  /** The delta that carries a piece of thinking, and the one that closes it. */
  thinkingDelta?(text: string): object
  thinkingEnd?(block: WireBlock): object
  /** The thinking that its model is shown of an earlier reply. */
  readThinking?(message: ChatMessage): string | undefined
  /** Changes a call's id or adds to it. */
  decorateCall?(call: ChatCall, index: number): ChatCall
  /** Fields of the usage that it sends unasked. */
  usage?(usage: BilledUsage): object
  readonly fingerprint?: string
  /** The longest reply, and its words for a longer one. */
  readonly replyCap?: { tokens: number; refusal: string }
  /** Its words for a prompt beyond the window. With `truncate`, it drops the oldest messages and says nothing. */
  readonly overflow?: 'truncate' | ((tokens: number, window: number) => string)
  /** Its answer to an image, where the model has no vision. */
  readonly noVision?: { status: number; message: string }
  errorBody?(failure: ApiFailure): unknown
  /** The model's entry in the list, beside its id. */
  listEntry?(window: number): object
}
