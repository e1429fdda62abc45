import { AnabranchError, type ErrorKind } from '@anabranch/core'
import type { Connection } from './connection.ts'

/** What may cure a fault: trying again, all requests to the server waiting, a shorter context, or nothing. */
export type Remedy = 'retry' | 'back-off' | 'compact' | 'none'

interface Details {
  hint: string
  remedy: Remedy
  kind?: ErrorKind
  retryAfterMs?: number
  failure?: Failure
}

export class ModelError extends AnabranchError {
  readonly remedy: Remedy
  readonly retryAfterMs: number | undefined
  readonly #failure: Failure | undefined

  constructor(code: string, message: string, details: Details) {
    super(code, message, { hint: details.hint, kind: details.kind ?? 'unavailable' })
    this.remedy = details.remedy
    this.retryAfterMs = details.retryAfterMs
    this.#failure = details.failure
  }

  /** The server's answer, where there was one. It may hold the key, so it is never shown or recorded. */
  get failure(): Failure | undefined {
    return this.#failure
  }

  /** The part of the history that the server's words point to, if any. */
  get blames(): 'images' | 'thinking' | undefined {
    const { status = 0, message = '', labels = [] } = this.#failure ?? {}
    const words = [message, ...labels].join(' ')
    // llama.cpp and Ollama answer an image that they cannot read with a 500, and OpenRouter with a 404.
    if ([400, 404, 413, 415, 422, 500].includes(status) && IMAGE_TEXT.test(words)) return 'images'
    return (status === 400 || status === 422) && THINKING_TEXT.test(words) ? 'thinking' : undefined
  }
}

/** A failed request, in the terms that both SDKs share. An error inside a stream has no status. */
export interface Failure {
  status: number | undefined
  headers: Headers | undefined
  /** The server's error type and code. */
  labels: unknown[]
  message: string
}

const LATER = 'Resume the branch to try again.'

const STATUS_OF_TYPE: Readonly<Record<string, number>> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
  rate_limit_error: 429,
  rate_limit_exceeded: 429,
  invalid_prompt: 400,
  invalid_image: 400,
  image_parse_error: 400,
  invalid_encrypted_content: 400,
  overloaded_error: 529,
}

const SPEND_LIMIT = /spend_limit_reached$|^insufficient_quota$/
const OVERFLOW_LABEL = /^(context_length_exceeded|exceed_context_size_error)$/
// Most servers give an overflow no code of its own.
const OVERFLOW_TEXT = new RegExp(
  [
    '(prompt|input) (is )?too long', // Anthropic, Ollama, Bedrock
    'maximum (context|prompt) length', // vLLM, DeepSeek, Mistral, OpenRouter, xAI
    'exceed(s|ed)? .{0,30}(context|model token limit)', // OpenAI, Ollama, Kimi
    'context size has been exceeded', // llama.cpp
    '(greater|longer) than the .{0,10}context length', // LM Studio, SGLang
    'input token count.{0,30} exceeds', // Gemini
    'reduce the length of the messages', // Groq, Cerebras
  ].join('|'),
  'i',
)
const IMAGE_TEXT = /image|\bvision\b|multi-?modal|too much media|content.{0,3} must be a string/i
const THINKING_TEXT = /thinking|signature|reasoning[ _](item|details|content)|encrypted[ _]content/i
// A summary holds no images, so it cures these as it does an overflow.
const IMAGE_LIMIT_TEXT = /too much media|too many images|image dimensions exceed/i

export function brokenReply(message: string): ModelError {
  return new ModelError('broken-reply', message, { hint: LATER, remedy: 'retry' })
}

/** A wrong address often leads to some app's front page, which no retry will turn into a reply. */
export const blameWebPage =
  (connection: Connection, { headers }: Response) =>
  (error: unknown): never => {
    const isBroken = error instanceof ModelError && error.code === 'broken-reply'
    if (!isBroken || !headers.get('content-type')?.includes('text/html')) throw error
    throw new ModelError(
      'not-a-model-server',
      `${connection.baseUrl} answered with a web page, not a reply.`,
      {
        hint: "Check that this is the address of the server's API, then resume the branch.",
        remedy: 'none',
      },
    )
  }

export function unreachable(connection: Connection, error: unknown): ModelError {
  let cause = error
  while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause
  const why = cause instanceof Error && cause.message ? ` (${quoted(connection, cause.message)})` : ''
  const route = /proxy/i.test(why) ? ' through the proxy' : ''
  return new ModelError(
    'model-unreachable',
    `The connection to ${connection.baseUrl}${route} failed${why}.`,
    {
      hint: `Check that the server is running and that its address is right${connection.proxy ? ', as well as HTTPS_PROXY, HTTP_PROXY and NO_PROXY' : ''}, then try again.`,
      remedy: 'retry',
    },
  )
}

export function classify(connection: Connection, failure: Failure): ModelError {
  const labels = failure.labels.map(String)
  const status = failure.status ?? labels.map(statusOfLabel).find(Boolean) ?? 500
  const fault = (code: string, lead: string, details: Details) =>
    new ModelError(code, `${lead}: ${quoted(connection, failure.message)}`, {
      ...details,
      failure: { ...failure, status },
    })
  const transient = (remedy: Remedy): Details => ({
    hint: LATER,
    remedy: failure.headers?.get('x-should-retry') === 'false' ? 'none' : remedy,
    retryAfterMs: retryAfterMs(failure.headers),
  })

  if (/anthropic-workspace-id/.test(failure.message)) {
    return fault('key-refused', `${connection.baseUrl} needs the key's workspace`, {
      hint: 'Set ANTHROPIC_WORKSPACE_ID, or add the header "anthropic-workspace-id: ID" under Settings in the explorer.',
      remedy: 'none',
      kind: 'invalid',
    })
  }
  // Gemini answers a wrong key with a 400.
  if (status === 401 || /API key not valid|pass a valid API key/.test(failure.message)) {
    const variable = `${connection.protocol.toUpperCase()}_API_KEY`
    const what = connection.apiKey === null ? 'needs an API key' : 'refused the API key'
    return fault('key-refused', `${connection.baseUrl} ${what}`, {
      hint: `Check ${variable}, or the key under Settings in the explorer.`,
      remedy: 'none',
      kind: 'invalid',
    })
  }
  if (status === 402 || labels.some((label) => SPEND_LIMIT.test(label))) {
    return fault('provider-limit', 'Your account with the provider cannot spend more', {
      hint: "Add credit or raise the limit in the provider's console, then resume the branch.",
      remedy: 'none',
    })
  }
  if (status === 429) return fault('rate-limited', 'The rate limit is reached', transient('back-off'))
  if (status === 529) return fault('model-overloaded', 'The model is overloaded', transient('back-off'))
  const saysTooLarge = [OVERFLOW_TEXT, IMAGE_LIMIT_TEXT].some((words) => words.test(failure.message))
  if (status === 413 || saysTooLarge || labels.some((label) => OVERFLOW_LABEL.test(label))) {
    return fault('context-full', 'The request is too large for the model', {
      hint: 'Fork from an earlier step, or choose a model with a larger context window.',
      remedy: 'compact',
    })
  }
  if (status === 404) {
    return fault('model-not-found', `${connection.baseUrl} does not have that model or route`, {
      hint: "Check the model's name and the server's address. Settings in the explorer lists the server's models.",
      remedy: 'none',
    })
  }
  if (
    status >= 500 ||
    status === 408 ||
    status === 409 ||
    failure.headers?.get('x-should-retry') === 'true'
  ) {
    return fault('model-error', `The model server failed (${status})`, transient('retry'))
  }
  return fault('request-refused', `The model server refused the request (${status})`, {
    hint: 'Fix what it names and resume the branch, or fork from an earlier step or with another model.',
    remedy: 'none',
  })
}

function statusOfLabel(label: string): number | undefined {
  return /^[45]\d\d$/.test(label) ? Number(label) : STATUS_OF_TYPE[label]
}

/** Errors are recorded, and some servers echo the key in them. */
function quoted({ apiKey, headers = {} }: Connection, text: string): string {
  const safe = [apiKey ?? '', ...Object.values(headers).flatMap((value) => value.split(' '))]
    .filter((secret) => secret.length >= 8)
    .reduce((rest, secret) => rest.replaceAll(secret, '[key]'), text)
  return safe.replace(/\s+/g, ' ').trim().slice(0, 500)
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const exact = Number.parseFloat(headers?.get('retry-after-ms') ?? '')
  if (exact >= 0) return exact
  const value = headers?.get('retry-after')
  if (!value) return undefined
  const wait = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000
  return Number.isNaN(wait) ? undefined : Math.max(0, wait)
}
