import { ApiFailure } from './failure.ts'

export interface ModelRules {
  readonly id: string
  readonly line: string | null
  readonly contextWindow: number
  readonly maxOutput: number
  readonly minimumCachedTokens: number
  readonly thinkingTypes: readonly string[]
  readonly efforts: readonly string[]
  /** Thinking is tied to the history before it, and tools cannot be forced. */
  readonly bindsThinking: boolean
  readonly allowsPrefill: boolean
  readonly allowsSystemMessages: boolean
}

const CACHE_MINIMUMS: Record<string, number> = {
  'opus-5-6': 512,
  'sonnet-5-6': 512,
  'fable-5-2': 512,
  'mythos-5-2': 512,
  'opus-5-5': 512,
  'sonnet-5-5': 512,
  'haiku-5-5': 512,
  'fable-5-1': 512,
  'mythos-5-1': 512,
  'fable-5': 512,
  'mythos-5': 512,
  'opus-5': 512,
  'sonnet-5': 1024,
  'opus-4-8': 1024,
  'opus-4-7': 2048,
  'opus-4-6': 4096,
  'sonnet-4-6': 1024,
  'haiku-4-5': 4096,
  'haiku-4-5-20251001': 4096,
  'opus-4-5': 4096,
  'opus-4-5-20251101': 4096,
}

function claudeRules(name: string, minimumCachedTokens: number): ModelRules {
  const [line = '', major, minor = '0'] = name.split('-')
  const version = Number(`${major}.${minor}`)
  const frontier = line === 'fable' || line === 'mythos'
  const alwaysThinks = frontier || version >= 5.6 || name === 'opus-5-5'
  const oldest = version === 4.5
  const efforts = ['low', 'medium', 'high', ...(version >= 4.7 ? ['xhigh'] : []), ...(oldest ? [] : ['max'])]
  return {
    id: `claude-${name}`,
    line,
    contextWindow: oldest ? 200_000 : 1_000_000,
    maxOutput: oldest ? 64_000 : 128_000,
    minimumCachedTokens,
    thinkingTypes: [
      ...(oldest ? [] : ['adaptive']),
      ...(version < 4.7 ? ['enabled'] : []),
      ...(alwaysThinks ? [] : ['disabled']),
    ],
    efforts: oldest && line === 'haiku' ? [] : efforts,
    bindsThinking: version >= (frontier ? 5.1 : 5.5),
    allowsPrefill: oldest,
    allowsSystemMessages: version >= 4.8 && name !== 'sonnet-5',
  }
}

/** The Claude models, and others that follow the newest one's rules. */
export function modelCatalog(others: readonly string[], contextWindow?: number): ModelRules[] {
  return [
    ...Object.entries(CACHE_MINIMUMS).map(([name, minimum]) => claudeRules(name, minimum)),
    ...others.map((id) => ({ ...claudeRules('opus-5-6', 512), id, line: null })),
  ].map((rules) => ({ ...rules, contextWindow: contextWindow ?? rules.contextWindow }))
}

export function findModel(catalog: readonly ModelRules[], id: unknown): ModelRules {
  if (typeof id !== 'string') throw new ApiFailure(400, 'model: Field required')
  const rules = catalog.find((model) => model.id === id)
  if (!rules) throw new ApiFailure(404, `model: ${id}`)
  return rules
}

/** An entry of the Models API, with the fields that OpenAI's clients read beside it. */
export function describeModel(rules: ModelRules) {
  const support = (supported: boolean) => ({ supported })
  const table = (names: string[], supported: readonly string[]) =>
    Object.fromEntries(names.map((name) => [name, support(supported.includes(name))]))
  return {
    type: 'model',
    object: 'model',
    id: rules.id,
    display_name: rules.id,
    line: rules.line,
    created_at: '2026-01-01T00:00:00Z',
    lifecycle: 'active',
    deprecated_at: null,
    retires_at: null,
    max_input_tokens: rules.contextWindow,
    max_tokens: rules.maxOutput,
    capabilities: {
      image_input: support(true),
      structured_outputs: support(true),
      effort: {
        ...support(rules.efforts.length > 0),
        ...table(['low', 'medium', 'high', 'xhigh', 'max'], rules.efforts),
      },
      thinking: {
        ...support(true),
        types: table(['adaptive', 'between_tools', 'disabled', 'enabled'], rules.thinkingTypes),
      },
    },
  }
}
