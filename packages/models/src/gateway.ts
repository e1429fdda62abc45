import type { ModelOverride, Usage } from '@anabranch/core'
import { Adapter } from './adapter.ts'
import { type Hit, Ledger } from './cache/ledger.ts'
import { findBack, outline, type Point } from './cache/outline.ts'
import { planMarkers, pointBefore } from './cache/plan.ts'
import { NO_USAGE } from './pricing/cost.ts'
import type { Connection } from './protocol/connection.ts'
import { ModelError } from './protocol/errors.ts'
import type { CacheTtl, ListedModel, ModelReply, ModelRequest, StreamOptions } from './protocol/provider.ts'
import { type Flight, Leaders } from './schedule/leaders.ts'
import { Slots } from './schedule/slots.ts'

export interface GatewayOptions {
  maxRequests(): number
  /** How long followers wait for a leader's first content. */
  stallMs?(tokens: number): number
}

/** What the cache should do for a request. */
export interface Forecast {
  readonly tokens: number
  readonly hit: Hit | null
}

export type WaitReason = 'leader' | 'slot' | 'back-off'

export interface SendOptions extends Pick<StreamOptions, 'signal' | 'cacheKey' | 'onDelta' | 'onUsage'> {
  readonly api?: ModelOverride['api']
  readonly ttl: CacheTtl
  readonly minCacheTokens: number
  /** For a fork: how many blocks at the request's end are its own. Its siblings share the rest. */
  readonly ownBlocks?: number
  /** Called just before sending. Gives the output limit, or a promise to await before it is called again. */
  reserve(forecast: Forecast): { maxTokens: number } | { wait: Promise<void> }
  /** How long every request to this server should rest after this one is throttled. */
  backOffMs(error: ModelError): number
  onWait?(why: WaitReason): void
}

interface Admission {
  readonly marked: Point[]
  /** The marked points and the one that is read. */
  readonly touched: Point[]
  readonly maxTokens: number
  readonly flight: Flight
}

/** All traffic to one server with one key: it plans the markers, orders the requests and keeps the ledger. */
export class Gateway {
  readonly connection: Connection
  readonly #options: GatewayOptions
  readonly #ledger = new Ledger()
  readonly #leaders = new Leaders()
  readonly #slots: Slots
  readonly #adapter: Adapter

  constructor(connection: Connection, options: GatewayOptions) {
    this.connection = connection
    this.#options = options
    this.#adapter = new Adapter(connection)
    this.#slots = new Slots(options.maxRequests)
  }

  async list(timeoutMs: number): Promise<ListedModel[]> {
    await this.#adapter.load()
    const signal = AbortSignal.timeout(timeoutMs)
    return this.#adapter.list(signal).catch((error) => {
      if (!signal.aborted) throw error
      throw new ModelError('model-unreachable', `${this.connection.baseUrl} did not answer in time.`, {
        hint: 'Check that the server is running and that its address is right.',
        remedy: 'retry',
      })
    })
  }

  /** What the server has said about a model so far. */
  describe(model: string): ListedModel {
    return this.#adapter.describe(model)
  }

  forecast(request: ModelRequest): Forecast {
    return this.#forecast(outline(request))
  }

  /** Call after the cap on requests has changed. */
  limitChanged(): void {
    this.#slots.wakeNext()
  }

  /** Makes one attempt, when its turn comes. It holds a slot only while it streams. */
  async send(request: ModelRequest, options: SendOptions): Promise<ModelReply> {
    await this.#adapter.load()
    const end = outline(request)
    const { marked, touched, maxTokens, flight } = await this.#admit(end, options)
    const { signal, ttl } = options
    const sentAt = Date.now()
    let usage: Usage = NO_USAGE
    const followsMarkers = this.connection.protocol === 'anthropic'
    const note = () => this.#ledger.record(touched, end, { at: sentAt, ttl, usage, followsMarkers })
    const settle = (state: Flight['state']) => {
      if (flight.state === 'opening') this.#slots.answered(state === 'begun')
      flight.state = state
      flight.followers.wakeAll()
    }
    const stallMs = this.#options.stallMs?.(end.tokens) ?? 5000 + end.tokens / 10
    const stall = setTimeout(() => settle('stalled'), stallMs)

    try {
      const reply = await this.#adapter.stream(request, {
        signal,
        api: options.api,
        cacheKey: options.cacheKey,
        tokens: this.#ledger.tokensOf(end),
        maxTokens,
        markers: { ttl, system: marked.some(({ at }) => !at), blocks: marked.flatMap(({ at }) => at ?? []) },
        onDelta: options.onDelta,
        onExhausted: (milliseconds) => this.#slots.pause(milliseconds),
        onUsage(reported) {
          if (!reported.searches) usage = reported
          options.onUsage?.(reported)
        },
        onBegin() {
          clearTimeout(stall)
          note()
          settle('begun')
        },
      })
      note()
      settle('begun')
      return reply
    } catch (error) {
      if (error instanceof ModelError && error.remedy === 'back-off')
        this.#slots.pause(options.backOffMs(error))
      if (flight.state === 'opening') settle('failed')
      throw error
    } finally {
      clearTimeout(stall)
      this.#leaders.remove(flight)
      this.#slots.release()
    }
  }

  async #admit(end: Point, options: SendOptions): Promise<Admission> {
    const { signal, ownBlocks, minCacheTokens } = options
    const shared = ownBlocks === undefined ? null : pointBefore(end, ownBlocks)
    const isFirst =
      shared !== null && findBack(end, (each) => each === shared || each.at?.role === 'assistant') === shared
    const queuedAt = Date.now()
    const followed: Flight[] = []
    for (;;) {
      if (this.#slots.paused || this.#slots.full) options.onWait?.(this.#slots.paused ? 'back-off' : 'slot')
      await this.#slots.turn(signal)
      const forecast = this.#forecast(end)
      const { hit } = forecast

      // If the entry was evicted, every fork would pay to write it. So a new fork trusts only hits since it queued.
      const trusted = hit && (!isFirst || hit.seenAt > queuedAt) ? hit.point : null
      const readable = (point: Point) =>
        point === trusted || followed.some(({ state, keys }) => state === 'begun' && keys.includes(point.key))
      const leader = this.#leaders.leaderOf(end, readable)
      if (leader) {
        options.onWait?.('leader')
        followed.push(leader)
        await leader.followers.wait(signal)
        continue
      }

      const reserved = options.reserve(forecast)
      if ('wait' in reserved) {
        await reserved.wait
        continue
      }
      // Siblings that are resumed together after their cache has expired are a fan-out again.
      const sharedIsCold = (hit?.point.tokens ?? 0) < (shared?.tokens ?? 0)
      const marked = planMarkers(end, isFirst || sharedIsCold ? shared : null, hit?.point ?? null)
      const touched = [...marked, ...(hit ? [hit.point] : [])].filter(
        ({ tokens }) => tokens >= minCacheTokens,
      )
      this.#slots.take()
      // The system text is left out, or unrelated runs would wait for each other to save about a cent.
      const flight = this.#leaders.add(touched.filter(({ at }) => at !== null))
      return { marked, touched, maxTokens: reserved.maxTokens, flight }
    }
  }

  #forecast(end: Point): Forecast {
    return { tokens: this.#ledger.tokensOf(end), hit: this.#ledger.longestHit(end, Date.now()) }
  }
}
