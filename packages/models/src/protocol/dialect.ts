import type { ModelOverride } from '@anabranch/core'
import type { Connection } from './connection.ts'
import type { ModelError } from './errors.ts'

/** Fields that some servers want and others refuse. A request works without them. */
const OPTIONAL_FIELDS = [
  'stream_options',
  'reasoning_content',
  'reasoning_details',
  'reasoning',
  'extra_content',
  'prompt_cache_key',
  'prompt_cache_breakpoint',
  'phase',
  'summary',
  'include',
  'thinking',
] as const

export type OptionalField = (typeof OPTIONAL_FIELDS)[number]

/** How one model on one server wants a protocol spoken. It is guessed at first, and corrected by refusals. */
export interface Dialect {
  readonly api: NonNullable<ModelOverride['api']>
  readonly limitField: 'max_tokens' | 'max_completion_tokens'
  readonly refuses: readonly OptionalField[]
  /** Gemini: the JSON Schema keywords that it does not know in a tool's parameters. */
  readonly unknownKeywords: readonly string[]
  /** Mistral: a reply stands between a tool result and a user message, and call ids have nine characters. */
  readonly strictTurns: boolean
  /** Gemini: calls need a thought signature, also those that another model made. */
  readonly signedCalls: boolean
  /** DeepSeek and Kimi: every reply needs `reasoning_content`, also one that had none. */
  readonly alwaysThinking: boolean
  readonly maxOutput?: number
  readonly contextWindow?: number
}

const OPENAI_HOST = /^(.+\.)?api\.openai\.com$|\.(openai|cognitiveservices|services\.ai)\.azure\.com$/

export function guessDialect({ baseUrl }: Connection, model: string): Dialect {
  const { hostname } = new URL(baseUrl)
  const isOpenai = OPENAI_HOST.test(hostname)
  const version = Number(/^gpt-(\d(\.\d+)?)(?!\d)/.exec(model)?.[1] ?? 0)
  const reasons = (version >= 5 || /^o\d/.test(model)) && !model.includes('-chat')
  return {
    // From GPT-5.4 on, chat completions refuse function tools together with reasoning.
    api: reasons && (isOpenai || version >= 5.4) ? 'responses' : 'chat',
    limitField: isOpenai || reasons ? 'max_completion_tokens' : 'max_tokens',
    refuses: version < 5.6 ? ['prompt_cache_breakpoint'] : [],
    unknownKeywords: [],
    strictTurns: /(mi|mini|magi|dev|code)stral|[mp]ixtral/i.test(`${hostname} ${model}`),
    signedCalls: hostname.endsWith('.googleapis.com'),
    alwaysThinking: false,
  }
}

const LIMIT_NAME = /max_?(completion_|output_?|new_)?tokens/i
const NOT_ACCEPTED =
  /unsupported|not (supported|permitted|allowed)|unknown|unrecognized|unexpected|must be verified/i

/** What a refusal says about the dialect. `sent` is the dialect of the refused request. */
export function correction(
  sent: Dialect,
  { failure, code, blames }: ModelError,
  maxTokens: number,
): Partial<Dialect> | undefined {
  if (!failure) return undefined
  const { status, message } = failure
  if (code === 'context-full') {
    // The prompt may fit, and only the room that was asked for the reply may not.
    const window = Number(/maximum context length is (\d+)/i.exec(message)?.[1])
    const blamesLimit = LIMIT_NAME.test(message) || /in the (completion|output)|output tokens/.test(message)
    return window && blamesLimit ? { contextWindow: window } : undefined
  }
  if (![400, 404, 405, 422, 501].includes(status ?? 0)) return undefined
  if (sent.api === 'chat' && /v1\/responses|responses api/i.test(message)) return { api: 'responses' }
  if (sent.api === 'responses' && status !== 400 && status !== 422)
    return blames ? undefined : { api: 'chat' }

  if (/role '?user'? after role '?tool|roles must alternate|length of 9/i.test(message))
    return { strictTurns: true }
  if (/missing a `?thought_signature/i.test(message)) return { signedCalls: true }
  if (/reasoning_content.* (must be passed back|is missing)|missing `?reasoning_content/i.test(message)) {
    return { alwaysThinking: true }
  }
  const keywords = [...message.matchAll(/Unknown name "([^"]+)" at 'tools/g)].map(
    ([, keyword = '']) => keyword,
  )
  if (keywords.length > 0) return { unknownKeywords: [...new Set([...sent.unknownKeywords, ...keywords])] }
  if (LIMIT_NAME.test(message)) {
    const maxOutput = limitNamedIn(message, maxTokens)
    if (maxOutput) return { maxOutput }
    if (!NOT_ACCEPTED.test(message)) return undefined
    return { limitField: sent.limitField === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens' }
  }
  if (!NOT_ACCEPTED.test(message)) return undefined
  const named = OPTIONAL_FIELDS.filter((field) => namesField(message, field))
  if (/reasoning summaries/.test(message)) named.push('summary')
  const added = named.filter((field) => !sent.refuses.includes(field))
  return added.length > 0 ? { refuses: [...sent.refuses, ...added] } : undefined
}

/** `reasoning.effort` is the user's choice, and a `thinking` block is history. Neither is the field itself. */
const namesField = (message: string, field: string) =>
  new RegExp(`(?<!content\\.\\d+\\.)\\b${field}\\b(?!\\W+(effort|summar|block))`).test(message)

/** The largest number below the limit that was refused. Gemini names the first number that is too large. */
function limitNamedIn(message: string, refused: number): number | undefined {
  const numbers = [...message.matchAll(/(?<![\w.-])(\d{1,3}(?:,\d{3})+|\d+)(?![\w-])( \(exclusive\))?/g)]
    .map(([, digits = '', exclusive]) => Number(digits.replaceAll(',', '')) - (exclusive ? 1 : 0))
    .filter((number) => number >= 1000 && number < refused)
  return numbers.length > 0 ? Math.max(...numbers) : undefined
}
