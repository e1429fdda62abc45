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
} from '@anabranch/models'
import type { Engine } from '../engine.ts'
import { textBlock } from '../record/append.ts'
import { defaultModel, findConnection, isSetUp } from './access.ts'

const PROTOCOLS = ['anthropic', 'openai'] as const
/** A local server may first have to load the model. */
const TEST_TIMEOUT_MS = 60_000

export function modelSettings(engine: Engine): ModelSettings {
  const describe = (protocol: Protocol) => {
    const { baseUrl, source, apiKey } = findConnection(engine, engine.environment, protocol)
    return { baseUrl, source, hasKey: apiKey !== null }
  }
  return {
    model: defaultModel(engine, engine.environment),
    connections: { anthropic: describe('anthropic'), openai: describe('openai') },
    maxRequests: engine.models.maxRequests,
    maxRequestsOverridden: engine.models.maxRequestsOverride !== undefined,
    overrides: engine.models.preferences.overrides,
    pricesAsOf: PRICES_AS_OF,
  }
}

function announced(engine: Engine): ModelSettings {
  engine.store.events.add({ type: 'changed', run: null, subject: 'models' })
  return modelSettings(engine)
}

export function changeModelSettings(engine: Engine, change: ChangeModelSettings): ModelSettings {
  const old = engine.models.preferences
  const overrides = Object.entries({ ...old.overrides, ...change.overrides }).flatMap(([model, override]) =>
    override?.price || override?.contextWindow ? [[model, override] as const] : [],
  )
  engine.models.setPreferences({
    model: change.model === undefined ? old.model : change.model,
    maxRequests: change.maxRequests ?? old.maxRequests,
    overrides: Object.fromEntries(overrides),
  })
  return announced(engine)
}

/** A key that is left out is taken only from a connection with the very same address. */
function connectionFrom(engine: Engine, { provider, baseUrl: given, apiKey }: ConnectionInput): Connection {
  const baseUrl = given?.trim() ? normalizeUrl(provider, given) : DEFAULT_URLS[provider]
  const known = findConnection(engine, engine.environment, provider)
  const kept = apiKey === undefined && known.baseUrl === baseUrl ? known.apiKey : null
  const connection = { protocol: provider, baseUrl, apiKey: apiKey ? checkKey(apiKey) : kept }
  if (isSetUp(connection)) return connection
  throw new AnabranchError('missing-key', `${baseUrl} needs an API key.`, {
    hint: 'Paste one, or give the address of a server that needs none.',
  })
}

/** A server that is not running just now can still be saved. */
export async function saveConnection(engine: Engine, input: ConnectionInput): Promise<ModelSettings> {
  const connection = connectionFrom(engine, input)
  const { error } = await engine.models.probe(connection, { fresh: true })
  if (error?.code === 'key-refused') throw error
  engine.models.saved.set(input.provider, connection)
  return announced(engine)
}

export function forgetConnection(engine: Engine, given: string): ModelSettings {
  const protocol = PROTOCOLS.find((each) => each === given)
  if (!protocol) {
    throw new AnabranchError('unknown-provider', 'There is no such provider.', {
      hint: 'It is "anthropic" or "openai".',
      kind: 'not-found',
    })
  }
  engine.models.saved.set(protocol, null)
  return announced(engine)
}

function describeModels(engine: Engine, connection: Connection, models: readonly ListedModel[]): ModelInfo[] {
  return models.map(({ id }) => {
    const { name, price, contextWindow } = engine.models.facts(connection, id)
    return { provider: connection.protocol, id, name, price, contextWindow }
  })
}

export async function listModels(engine: Engine, environment = engine.environment): Promise<ModelList> {
  const connections = PROTOCOLS.map((protocol) => findConnection(engine, environment, protocol))
  const lists = await Promise.all(
    connections.filter(isSetUp).map(async (connection): Promise<ModelList> => {
      const { models, error } = await engine.models.probe(connection)
      const listless = error?.code === 'model-not-found'
      const likely =
        error && connection.protocol === 'anthropic' ? CURRENT_MODELS.map((id) => ({ id })) : models
      return {
        models: describeModels(engine, connection, likely),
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
export async function testConnection(engine: Engine, input: ConnectionInput & { model?: string }) {
  const connection = connectionFrom(engine, input)
  const listing = await engine.models.probe(connection, { fresh: true })
  if (listing.error && (!input.model || listing.error.code !== 'model-not-found')) throw listing.error
  const models = describeModels(engine, connection, listing.models)
  if (!input.model) return { models, replyMs: null }

  const startedAt = Date.now()
  const signal = AbortSignal.timeout(TEST_TIMEOUT_MS)
  const settings = { provider: input.provider, model: input.model, system: '', tools: [] }
  const sending = engine.models.gateway(connection).send(
    { settings, messages: [{ role: 'user', content: [textBlock('Say OK.')] }] },
    {
      signal,
      ttl: '5m',
      minCacheTokens: Infinity,
      clear: () => ({ maxTokens: 16 }),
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
