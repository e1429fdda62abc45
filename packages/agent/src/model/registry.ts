import { AnabranchError, type Environment, type ModelChoice, type ModelOverride } from '@anabranch/core'
import {
  type Connection,
  factsOf,
  Gateway,
  type GatewayOptions,
  type ListedModel,
  ModelError,
  type ModelFacts,
  Reservations,
  SavedConnections,
  spendOf,
} from '@anabranch/models'
import type { Store } from '@anabranch/store'

const PREFERENCE = 'models'
const PROBE_TIMEOUT_MS = 3000
const LISTING_LIFETIME_MS = 10 * 60_000
const FAILED_LISTING_LIFETIME_MS = 10_000

export interface ModelRegistryOptions extends Pick<GatewayOptions, 'stallMs'> {
  /** The first pause before a retry. Each further one is twice as long. */
  retryBaseMs?: number
  /** Overrides the saved cap on concurrent requests. By default, ANABRANCH_MAX_REQUESTS. */
  maxRequests?: number
}

export interface Preferences {
  model: ModelChoice | null
  maxRequests: number
  overrides: Record<string, ModelOverride>
}

export interface ModelListing {
  models: ListedModel[]
  error: ModelError | null
}

interface ModelServer {
  gateway: Gateway
  probe?: { listing: Promise<ModelListing>; expiresAt: number }
}

type RegistryStore = Pick<Store, 'home' | 'preferences' | 'events' | 'spend'>

/** All that is kept about model servers. Only `saved` and the preferences outlive the process. */
export class ModelRegistry {
  readonly saved: SavedConnections
  readonly reservations = new Reservations()
  readonly retryBaseMs: number
  readonly maxRequestsOverride: number | undefined
  readonly #store: RegistryStore
  readonly #stallMs: GatewayOptions['stallMs']
  readonly #servers = new Map<string, ModelServer>()
  #preferences: Preferences

  /** `environment` is the server's own. */
  constructor(
    store: RegistryStore,
    readonly environment: Environment,
    options: ModelRegistryOptions = {},
  ) {
    this.saved = new SavedConnections(store.home)
    this.retryBaseMs = options.retryBaseMs ?? 500
    this.maxRequestsOverride = options.maxRequests ?? capFrom(process.env.ANABRANCH_MAX_REQUESTS)
    this.#store = store
    this.#stallMs = options.stallMs
    this.#preferences = { model: null, maxRequests: 32, overrides: {}, ...store.preferences.get(PREFERENCE) }
  }

  get preferences(): Readonly<Preferences> {
    return this.#preferences
  }

  get maxRequests(): number {
    return this.maxRequestsOverride ?? this.#preferences.maxRequests
  }

  setPreferences(preferences: Preferences): void {
    this.#store.preferences.set(PREFERENCE, preferences)
    this.#preferences = preferences
    for (const { gateway } of this.#servers.values()) gateway.limitChanged()
  }

  /** Gives a cost to the requests that were made before this model had a price. */
  billUnpriced(model: string): void {
    const facts = this.facts(null, model)
    this.#store.spend.priceUnpriced(model, (usage) => spendOf(facts, usage, '5m'))
  }

  /** Tells clients that the settings have changed. */
  announce(): void {
    this.#store.events.add({ type: 'changed', run: null, subject: 'models' })
  }

  gateway(connection: Connection): Gateway {
    return this.#server(connection).gateway
  }

  /** Includes what the server said when it was last probed. */
  facts(connection: Connection | null, model: string): ModelFacts {
    const { overrides } = this.#preferences
    const listed = connection ? this.gateway(connection).describe(model) : undefined
    return factsOf(model, Object.hasOwn(overrides, model) ? overrides[model] : undefined, listed)
  }

  /** Asks the server for its models, unless it was asked lately. */
  probe(connection: Connection, { fresh = false } = {}): Promise<ModelListing> {
    const server = this.#server(connection)
    if (server.probe && server.probe.expiresAt > Date.now() && !fresh) return server.probe.listing
    const listing = server.gateway.list(PROBE_TIMEOUT_MS).then(
      (models) => ({ models, error: null }),
      (error: unknown) => {
        const listless = error instanceof ModelError && error.code === 'model-not-found'
        if (!listless) probe.expiresAt = Date.now() + FAILED_LISTING_LIFETIME_MS
        if (error instanceof ModelError) return { models: [], error }
        throw error
      },
    )
    const probe = { listing, expiresAt: Date.now() + LISTING_LIFETIME_MS }
    server.probe = probe
    return listing
  }

  #server(connection: Connection): ModelServer {
    const { protocol, baseUrl, apiKey, headers, proxy } = connection
    const key = JSON.stringify([protocol, baseUrl, apiKey, headers, proxy])
    let server = this.#servers.get(key)
    if (!server) {
      const gateway = new Gateway(connection, { maxRequests: () => this.maxRequests, stallMs: this.#stallMs })
      server = { gateway }
      this.#servers.set(key, server)
    }
    return server
  }
}

function capFrom(variable: string | undefined): number | undefined {
  if (!variable?.trim()) return undefined
  if (/^[1-9]\d*$/.test(variable.trim())) return Number(variable)
  throw new AnabranchError('bad-setting', `ANABRANCH_MAX_REQUESTS is "${variable}", which is not a count.`, {
    hint: 'Set it to a whole number from 1 up, or unset it.',
  })
}
