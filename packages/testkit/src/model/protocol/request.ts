import type { IncomingHttpHeaders } from 'node:http'
import type { Usage } from '@anabranch/core'
import { blocksOf, type Context, everyBlock, type RequestBody, speechesOf, type WireBlock } from './wire.ts'

/** `openai` is chat completions. */
export type ProtocolName = 'anthropic' | 'openai' | 'responses'

export interface ToolResult {
  id: string
  /** The tool that was called. */
  name: string
  text: string
  isError: boolean
}

export interface Prompt {
  text: string
  /** How many replies follow it. */
  replies: number
}

/** `cacheWrite1h` is the part of `cacheWrite` that went to the one-hour cache. */
export type BilledUsage = Usage & { cacheWrite1h: number; searches?: number }

export const noUsage = (): BilledUsage => ({
  input: 0,
  output: 0,
  cacheRead: 0,
  cacheWrite: 0,
  cacheWrite1h: 0,
})

const textsOf = (blocks: WireBlock[]) => blocks.flatMap((block) => block.text ?? [])

/** Notes of merges, edits and updates are user text too, but nobody asked for anything in them. */
const isPrompt = (text: string) => text !== '' && !/^<(merge|edit|update)[\s>]/.test(text)

/** Some protocols join a briefing to the prompt after it. */
const withoutBriefing = (text: string) => text.replace(/^<environment>\n.*?\n<\/environment>\s*/s, '')

export function keyOf(headers: IncomingHttpHeaders): string | undefined {
  return /^Bearer (.+)$/.exec(headers.authorization ?? '')?.[1] ?? headers['x-api-key']?.toString()
}

/** A request that passed every check. All but `body` reads the same in every protocol. */
export class ReceivedRequest {
  readonly protocol: ProtocolName
  readonly model: string
  readonly headers: IncomingHttpHeaders
  readonly key: string | undefined
  /** `faulted` is a fault that the turn asked for; `aborted` means that the client hung up. */
  state: 'open' | 'answered' | 'faulted' | 'aborted' = 'open'
  /** Zero until the response begins. */
  usage = noUsage()
  #content: { body: RequestBody; context: Context } | null

  constructor(protocol: ProtocolName, headers: IncomingHttpHeaders, body: RequestBody, context: Context) {
    this.protocol = protocol
    this.model = body.model
    this.headers = headers
    this.key = keyOf(headers)
    this.#content = { body, context }
  }

  get #kept() {
    if (!this.#content) throw new Error('This server was started with `keepBodies: false`.')
    return this.#content
  }

  forgetBody(): void {
    this.#content = null
  }

  /** The JSON as it was sent. */
  get body(): RequestBody {
    return this.#kept.body
  }

  get system(): string {
    return textsOf(blocksOf(this.#kept.context.system)).join('\n\n')
  }

  get toolNames(): string[] {
    return (this.#kept.context.tools ?? []).map((tool) => tool.name)
  }

  /** The messages' blocks in order, without their cache markers. */
  get blocks(): WireBlock[] {
    const blocks = this.#kept.context.messages.flatMap((message) => blocksOf(message.content))
    return blocks.map(({ cache_control: _, ...block }) => block)
  }

  /** All text of the messages, tool output included. */
  get text(): string {
    return textsOf(everyBlock(this.#kept.context.messages)).join('\n\n')
  }

  /** Each text block that the user sent, oldest first, without merge and edit steps. */
  get prompts(): Prompt[] {
    const speeches = speechesOf(this.#kept.context.messages)
    let replies = speeches.filter(({ role }) => role === 'assistant').length
    return speeches.flatMap(({ role, blocks }) => {
      if (role === 'assistant') replies -= 1
      const texts = role === 'user' ? textsOf(blocks).map(withoutBriefing).filter(isPrompt) : []
      return texts.map((text) => ({ text, replies }))
    })
  }

  /** The latest prompt's text. */
  get prompt(): string {
    return this.prompts.at(-1)?.text ?? ''
  }

  /** How many replies follow the latest prompt. */
  get replies(): number {
    return this.prompts.at(-1)?.replies ?? 0
  }

  /** The answers to the latest reply's calls. */
  get toolResults(): ToolResult[] {
    const speeches = speechesOf(this.#kept.context.messages)
    const reply = speeches.findLastIndex(({ role }) => role === 'assistant')
    const names = new Map(speeches[reply]?.blocks.map((block) => [block.id, block.name]))
    return (speeches[reply + 1]?.blocks ?? [])
      .filter((block) => block.type === 'tool_result')
      .map(({ tool_use_id: id = '', content, is_error }) => ({
        id,
        name: names.get(id) ?? '',
        text: textsOf(blocksOf(content)).join('\n\n'),
        isError: is_error === true,
      }))
  }
}
