import { textBlock } from '@anabranch/conversation'
import {
  AnabranchError,
  type ChangeModelSettings,
  type ConnectionInput,
  type ModelInfo,
  type ModelList,
  type ModelSettings,
} from '@anabranch/core'
import {
  type Connection,
  CURRENT_MODELS,
  checkKey,
  DEFAULT_URLS,
  type ListedModel,
  normalizeUrl,
  PRICES_AS_OF,
  type Protocol,
  parseHeaders,
} from '@anabranch/models'
import { defaultModel, findConnection, isProtocol, isSetUp, PROTOCOLS } from './access.ts'
import type { ModelRegistry } from './registry.ts'

/** A local server may first have to load the model. */
const TEST_TIMEOUT_MS = 60_000

export function modelSettings(registry: ModelRegistry): ModelSettings {
  const describe = (protocol: Protocol) => {
    const { baseUrl, source, apiKey, headers } = findConnection(registry, registry.environment, protocol)
    return { baseUrl, source, hasKey: apiKey !== null, ...(headers && { headerNames: Object.keys(headers) }) }
  }
  return {
    model: defaultModel(registry, registry.environment),
    connections: { anthropic: describe('anthropic'), openai: describe('openai') },
    maxRequests: registry.maxRequests,
    maxRequestsOverridden: registry.maxRequestsOverride !== undefined,
    overrides: registry.preferences.overrides,
    pricesAsOf: PRICES_AS_OF,
  }
}

function announced(registry: ModelRegistry): ModelSettings {
  registry.announce()
  return modelSettings(registry)
}

export function changeModelSettings(registry: ModelRegistry, change: ChangeModelSettings): ModelSettings {
  const old = registry.preferences
  const overrides = Object.entries({ ...old.overrides, ...change.overrides }).flatMap(([model, override]) =>
    override && Object.values(override).some(Boolean) ? [[model, override] as const] : [],
  )
  registry.setPreferences({
    model: change.model === undefined ? old.model : change.model,
    maxRequests: change.maxRequests ?? old.maxRequests,
    overrides: Object.fromEntries(overrides),
  })
  for (const [model, override] of Object.entries(change.overrides ?? {}))
    if (override?.price) registry.billUnpriced(model)
  return announced(registry)
}

/** A key or headers that are left out are taken only from a connection with the very same address. */
function connectionFrom(
  registry: ModelRegistry,
  { provider, baseUrl: given, apiKey, headers }: ConnectionInput,
): Connection {
  const baseUrl = given?.trim() ? normalizeUrl(provider, given) : DEFAULT_URLS[provider]
  const known = findConnection(registry, registry.environment, provider)
  const kept = known.baseUrl === baseUrl ? known : { apiKey: null, headers: undefined }
  const connection = {
    protocol: provider,
    baseUrl,
    apiKey: apiKey === undefined ? kept.apiKey : apiKey && checkKey(apiKey),
    headers: headers === undefined ? kept.headers : parseHeaders(headers),
    proxy: known.proxy,
  }
  if (isSetUp(connection)) return connection
  throw new AnabranchError('missing-key', `${baseUrl} needs an API key.`, {
    hint: 'Paste one, or give the address of a server that needs none.',
  })
}

/** A server that is not running just now can still be saved. */
export async function saveConnection(
  registry: ModelRegistry,
  input: ConnectionInput,
): Promise<ModelSettings> {
  const connection = connectionFrom(registry, input)
  const { error } = await registry.probe(connection, { fresh: true })
  if (error?.code === 'key-refused') throw error
  registry.saved.set(input.provider, connection)
  return announced(registry)
}

export function forgetConnection(registry: ModelRegistry, given: string): ModelSettings {
  if (!isProtocol(given)) {
    throw new AnabranchError('unknown-provider', 'There is no such provider.', {
      hint: 'It is "anthropic" or "openai".',
      kind: 'not-found',
    })
  }
  registry.saved.set(given, null)
  return announced(registry)
}

function describeModels(
  registry: ModelRegistry,
  connection: Connection,
  models: readonly ListedModel[],
): ModelInfo[] {
  return models.map(({ id }) => {
    const { name, price, contextWindow, maxOutput } = registry.facts(connection, id)
    return { provider: connection.protocol, id, name, price, contextWindow, maxOutput }
  })
}

export async function listModels(
  registry: ModelRegistry,
  environment = registry.environment,
): Promise<ModelList> {
  const connections = PROTOCOLS.map((protocol) => findConnection(registry, environment, protocol))
  const lists = await Promise.all(
    connections.filter(isSetUp).map(async (connection): Promise<ModelList> => {
      const { models, error } = await registry.probe(connection)
      const listless = error?.code === 'model-not-found'
      const likely =
        error && connection.protocol === 'anthropic' ? CURRENT_MODELS.map((id) => ({ id })) : models
      return {
        models: describeModels(registry, connection, likely),
        problems: error && !listless ? [error.toJSON()] : [],
      }
    }),
  )
  return {
    models: lists.flatMap(({ models }) => models),
    problems: lists.flatMap(({ problems }) => problems),
  }
}

/** The request is a few tokens, and belongs to no run. */
export async function testConnection(registry: ModelRegistry, input: ConnectionInput & { model?: string }) {
  const connection = connectionFrom(registry, input)
  const listing = await registry.probe(connection, { fresh: true })
  if (listing.error && (!input.model || listing.error.code !== 'model-not-found')) throw listing.error
  const models = describeModels(registry, connection, listing.models)
  if (!input.model) return { models, replyMs: null }

  const startedAt = Date.now()
  const signal = AbortSignal.timeout(TEST_TIMEOUT_MS)
  const settings = { provider: input.provider, model: input.model, system: '', tools: [] }
  const sending = registry.gateway(connection).send(
    { settings, messages: [{ role: 'user', content: [textBlock('Say OK.')] }] },
    {
      signal,
      ttl: '5m',
      api: registry.facts(connection, input.model).api,
      minCacheTokens: Infinity,
      reserve: () => ({ maxTokens: 16 }),
      backOffMs: () => 0,
      onDelta() {},
    },
  )
  await sending.catch((error: unknown) => {
    if (!signal.aborted) throw error
    throw new AnabranchError('model-unreachable', 'The model did not answer within a minute.', {
      hint: 'It may still be loading. Try again.',
      kind: 'unavailable',
    })
  })
  return { models, replyMs: Date.now() - startedAt }
}
