import { isDeepStrictEqual } from 'node:util'
import { counted, type ModelOverride } from '@anabranch/core'
import { factsOf } from './pricing/catalog.ts'
import { promptTokens } from './pricing/cost.ts'
import type { Connection } from './protocol/connection.ts'
import { correction, type Dialect, guessDialect } from './protocol/dialect.ts'
import { ModelError } from './protocol/errors.ts'
import type {
  ListedModel,
  ModelReply,
  ModelRequest,
  RemoteProvider,
  StreamOptions,
} from './protocol/provider.ts'

/** Below this, the system text, the tools and a summary leave no room for work. */
const SMALLEST_WINDOW = 16_000
const OLLAMA_DEFAULT_WINDOWS = [2048, 4096]

interface AdaptOptions extends StreamOptions {
  readonly maxTokens: number
  /** The request's size, as far as it is known. */
  readonly tokens: number
  /** The user's choice, which no refusal changes. */
  readonly api?: ModelOverride['api']
}

/** Some servers refuse a limit that the window has no room for, and the request's size is partly a guess. */
export const roomForReply = (window: number | null | undefined, tokens: number) =>
  Math.max(256, (window ?? Infinity) - Math.ceil(tokens * 1.15))

/** Speaks to one server in each model's dialect, and remembers what the server has said about its models. */
export class Adapter {
  readonly #connection: Connection
  readonly #dialects = new Map<string, Dialect>()
  #listed: ListedModel[] = []
  #provider: Promise<RemoteProvider> | undefined

  constructor(connection: Connection) {
    this.#connection = connection
  }

  /** Each SDK takes a tenth of a second to load, which most commands never need to spend. */
  load(): Promise<RemoteProvider> {
    const connection = this.#connection
    this.#provider ??=
      connection.protocol === 'anthropic'
        ? import('./anthropic/provider.ts').then((sdk) => sdk.anthropicProvider(connection))
        : import('./openai/provider.ts').then((sdk) => sdk.openaiProvider(connection))
    return this.#provider
  }

  async list(signal: AbortSignal): Promise<ListedModel[]> {
    this.#listed = await (await this.load()).list(signal)
    return this.#listed
  }

  /** A model's entry in the latest listing, with the limits that the server has shown since. */
  describe(model: string): ListedModel {
    // Gemini lists "models/NAME", and OpenRouter leaves out variants such as "NAME:nitro".
    const names = [model, `models/${model}`, model.replace(/:\w+$/, '')]
    const [listed] = names.flatMap((name) => this.#listed.filter(({ id }) => id === name))
    const { maxOutput = listed?.maxOutput, contextWindow = listed?.contextWindow } = this.#dialect(model)
    return { ...listed, id: model, maxOutput, contextWindow }
  }

  /** A refusal costs nothing, so a request that was refused for its form is sent again in the corrected one. */
  async stream(request: ModelRequest, options: AdaptOptions): Promise<ModelReply> {
    const provider = await this.load()
    const { model } = request.settings
    const { thinks } = factsOf(model, undefined, this.describe(model))
    const refused: Dialect[] = []
    const current = () => ({ ...this.#dialect(model), ...(options.api && { api: options.api }) })
    for (;;) {
      const dialect = current()
      const room = roomForReply(dialect.contextWindow, options.tokens)
      const maxTokens = Math.min(options.maxTokens, dialect.maxOutput ?? Infinity, room)
      try {
        const reply = await provider.stream(request, { ...options, maxTokens, dialect, thinks })
        await this.#checkPromptWasRead(model, reply, options.tokens)
        return reply
      } catch (error) {
        const change = error instanceof ModelError && correction(dialect, error, maxTokens)
        if (!change) throw error
        refused.push(dialect)
        this.#learn(model, change)
        if (refused.some((each) => isDeepStrictEqual(each, current()))) throw error
      }
    }
  }

  /** Ollama drops the oldest messages of a prompt that is too long, the task first, and answers as if it had not. */
  async #checkPromptWasRead(model: string, reply: ModelReply, tokens: number): Promise<void> {
    const { baseUrl } = this.#connection
    const read = promptTokens(reply.usage)
    const isOllama =
      reply.isOllama || this.#listed.some((each) => each.isOllama) || new URL(baseUrl).port === '11434'
    const loaded = isOllama
      ? await (await import('./protocol/ollama.ts')).loadedWindow(this.#connection, model)
      : undefined
    // Where the server cannot be asked, a count that stops at one of its default windows gives it away.
    const window =
      loaded ?? OLLAMA_DEFAULT_WINDOWS.find((size) => Math.abs(read - size) <= 2 && tokens > size * 1.25)
    if (!window) return
    const isUsable = window >= SMALLEST_WINDOW
    if (isUsable) this.#learn(model, { contextWindow: window })
    // In a small window, a reply also pushes the start of the prompt out.
    if (Math.max(tokens, read) + (isUsable ? 0 : reply.usage.output) < window) return
    const message = `${baseUrl} gives ${model} a window of ${counted(window, 'token')}, and drops what does not fit. The reply was not used.`
    throw new ModelError(isUsable ? 'context-full' : 'window-too-small', message, {
      hint: `Give it a larger window, as with OLLAMA_CONTEXT_LENGTH=${Math.max(32_768, window * 2)} ollama serve, then resume the branch.`,
      remedy: isUsable ? 'compact' : 'none',
    })
  }

  #dialect(model: string): Dialect {
    return this.#dialects.get(model) ?? guessDialect(this.#connection, model)
  }

  #learn(model: string, change: Partial<Dialect>): void {
    const known = this.#dialect(model)
    // Requests that were sent together may each have been refused for another field.
    const refuses = [...new Set([...known.refuses, ...(change.refuses ?? [])])]
    this.#dialects.set(model, { ...known, ...change, refuses })
  }
}
