import {
  AnabranchError,
  type ConnectionInfo,
  type Environment,
  type ModelChoice,
  type ModelSelection,
} from '@anabranch/core'
import {
  type Connection,
  checkKey,
  checkProxy,
  DEFAULT_MODEL,
  DEFAULT_URLS,
  isClaude,
  normalizeUrl,
  type Protocol,
  parseHeaders,
} from '@anabranch/models'
import type { ModelRegistry } from './registry.ts'
import { checkCanSearch } from './web-search.ts'

export const PROTOCOLS = ['anthropic', 'openai'] as const

export const isProtocol = (provider: string): provider is Protocol =>
  PROTOCOLS.some((each) => each === provider)

export type FoundConnection = Connection & Pick<ConnectionInfo, 'source'>

/**
 * The address and key for a caller. A command's variables count first, as they do in the SDKs, and what was
 * saved counts first in the explorer. Either way a key or a header goes only to the address that it came with.
 */
export function findConnection(
  models: ModelRegistry,
  environment: Environment,
  protocol: Protocol,
): FoundConnection {
  const saved = models.saved.get(protocol)
  const given = environment[protocol]
  const baseUrl = given.baseUrl ? normalizeUrl(protocol, given.baseUrl) : DEFAULT_URLS[protocol]
  const headers = parseHeaders(given.headers)
  const proxy = checkProxy(environment.proxy)
  if (saved) {
    const sameServer = saved.baseUrl === baseUrl
    // A key that merely lies in the shell must not send work meant for a saved local server to a hosted one.
    const outranked = sameServer ? given.apiKey : given.baseUrl
    const isExplorer = environment === models.environment
    const added = sameServer && !isExplorer && headers && { headers: { ...saved.headers, ...headers } }
    if (isExplorer || !outranked) return { ...saved, ...added, proxy, source: 'saved' }
  }
  const apiKey = given.apiKey ? checkKey(given.apiKey) : null
  return {
    protocol,
    baseUrl,
    apiKey,
    headers,
    proxy,
    source: given.baseUrl || apiKey ? 'environment' : 'none',
  }
}

/** Whether there is a server to ask at all. Another server than the provider's own may need no key. */
export const isSetUp = ({ protocol, baseUrl, apiKey }: Connection) =>
  apiKey !== null || baseUrl !== DEFAULT_URLS[protocol]

/** Claude always takes a key, unless a header stands in for it or the user saved a server as needing none. */
export const serves = (connection: FoundConnection, model: string) =>
  isSetUp(connection) &&
  (connection.apiKey !== null ||
    connection.headers !== undefined ||
    connection.source === 'saved' ||
    !isClaude(model))

export function connectionFor(
  models: ModelRegistry,
  environment: Environment,
  { provider: protocol, model }: ModelChoice,
) {
  if (!isProtocol(protocol)) throw new Error(`The provider ${protocol} has no server.`)
  const connection = findConnection(models, environment, protocol)
  if (serves(connection, model)) return connection
  const variable = `${protocol.toUpperCase()}_API_KEY`
  throw new AnabranchError('missing-key', `There is no API key for ${connection.baseUrl}.`, {
    hint: `Set ${variable}, or save a key under Settings in the explorer. Its demo needs none.`,
  })
}

/** What a new run uses when it names no model. Null where nothing that is set up has a default. */
export function defaultModel(models: ModelRegistry, environment: Environment): ModelChoice | null {
  const candidates: (ModelChoice | null)[] = [
    models.preferences.model,
    { provider: 'anthropic', model: DEFAULT_MODEL },
  ]
  const usable = (choice: ModelChoice | null) =>
    choice &&
    isProtocol(choice.provider) &&
    serves(findConnection(models, environment, choice.provider), choice.model)
  return candidates.find(usable) ?? null
}

export function chooseModel(
  models: ModelRegistry,
  environment: Environment,
  selection: ModelSelection,
  inherited?: ModelChoice,
): ModelChoice {
  const usual = inherited ?? defaultModel(models, environment)
  const provider = selection.provider ?? providerOf(models, environment, selection.model, usual)
  const model = selection.model ?? (usual?.provider === provider ? usual.model : defaultOf(provider))
  // Another model may not take the same effort, or any.
  const effort = selection.effort ?? (model === usual?.model ? usual.effort : undefined)
  return { provider, model, ...(effort && { effort }) }
}

function providerOf(
  models: ModelRegistry,
  environment: Environment,
  model: string | undefined,
  usual: ModelChoice | null,
) {
  if (usual && (model === undefined || model === usual.model)) return usual.provider
  if (model?.startsWith('claude-')) return 'anthropic'
  const openai = findConnection(models, environment, 'openai')
  if (model === undefined) return openai.baseUrl === DEFAULT_URLS.openai ? 'anthropic' : 'openai'
  const anthropic = findConnection(models, environment, 'anthropic')
  const servesOnlyClaude = anthropic.baseUrl === DEFAULT_URLS.anthropic
  if (servesOnlyClaude && isSetUp(openai)) return 'openai'
  return usual?.provider ?? 'anthropic'
}

function defaultOf(provider: ModelChoice['provider']): string {
  if (provider === 'anthropic') return DEFAULT_MODEL
  throw new AnabranchError('model-needed', 'An OpenAI-compatible server has no default model.', {
    hint: 'Name one with --model, or choose one under Settings in the explorer.',
  })
}

/**
 * Chooses the model, and fails for a missing or refused key. Any other trouble may be only a server without
 * a list of models.
 */
export async function admitModel(
  models: ModelRegistry,
  environment: Environment,
  selection: ModelSelection,
  inherited: ModelChoice | undefined,
  webSearch = false,
) {
  const choice = chooseModel(models, environment, selection, inherited)
  if (webSearch) checkCanSearch(choice)
  const { error } = await models.probe(connectionFor(models, environment, choice))
  if (error?.code === 'key-refused') throw error
  return choice
}
