import type { ModelOverride, Price } from '@anabranch/core'
import type { ListedModel } from '../protocol/provider.ts'

/** When the table below was last checked against Anthropic's price list. */
export const PRICES_AS_OF = '2026-12-25'

export const DEFAULT_MODEL = 'claude-opus-5-6'

export interface ModelFacts {
  readonly name: string
  /** Dollars per million tokens. */
  readonly price: Price | null
  /** The user set the price, so it counts even where the server reports a cost. */
  readonly isOwnPrice?: boolean
  /** Above this many prompt tokens, every price is multiplied. */
  readonly surcharge?: { readonly above: number; readonly factor: number }
  readonly contextWindow: number | null
  readonly maxOutput: number | null
  /** A shorter prefix is silently not cached. */
  readonly minCacheTokens: number
  /** It takes adaptive thinking. */
  readonly thinks: boolean
  /** Undefined where the server has not said. */
  readonly seesImages?: boolean
  readonly api?: ModelOverride['api']
}

function claude(id: string, input: number, cacheRead: number, minCacheTokens: number, rest = {}) {
  const [line = '', ...version] = id.split('-')
  const facts: ModelFacts = {
    name: `${line.charAt(0).toUpperCase()}${line.slice(1)} ${version.join('.')}`,
    price: { input, output: input * 5, cacheRead, cacheWrite: input * 1.25, cacheWrite1h: input * 2 },
    contextWindow: 1_000_000,
    maxOutput: 128_000,
    minCacheTokens,
    thinks: true,
    ...rest,
  }
  return [`claude-${id}`, facts] as const
}

const OLDER = { contextWindow: 200_000, maxOutput: 64_000, thinks: false }

// Columns: input price, cache read price, shortest cached prefix.
const CATALOG: ReadonlyMap<string, ModelFacts> = new Map([
  claude('opus-5-6', 4, 0.2, 512),
  claude('sonnet-5-6', 2, 0.1, 512),
  claude('haiku-5-5', 0.1, 0.01, 512, { surcharge: { above: 100_000, factor: 5 } }),
  claude('fable-5-2', 8, 0.2, 512),
  claude('mythos-5-2', 8, 0.2, 512),
  claude('opus-5-5', 4, 0.2, 512),
  claude('sonnet-5-5', 2, 0.1, 512),
  claude('fable-5-1', 10, 0.25, 512),
  claude('mythos-5-1', 10, 0.25, 512),
  claude('fable-5', 10, 1, 512),
  claude('mythos-5', 10, 1, 512),
  claude('opus-5', 5, 0.5, 512),
  claude('sonnet-5', 2, 0.2, 1024),
  claude('opus-4-8', 5, 0.5, 1024),
  claude('opus-4-7', 5, 0.5, 2048),
  claude('opus-4-6', 5, 0.5, 4096),
  claude('sonnet-4-6', 3, 0.3, 1024),
  claude('opus-4-5', 5, 0.5, 4096, OLDER),
  claude('haiku-4-5', 1, 0.1, 4096, OLDER),
])

/** What to offer when a server gives no list. */
export const CURRENT_MODELS: readonly string[] = [...CATALOG.keys()].slice(0, 4)

export const isClaude = (model: string) => /(^|[/.])claude-/.test(model)

/** Anthropic's own name for `anthropic/claude-opus-5.5:beta`, `us.anthropic.claude-opus-5-5-v1:0` and the like. */
function catalogId(model: string): string {
  const [, line, version = ''] =
    /(?:^|[/.])claude-([a-z]+)-(\d(?:[.-]\d)?)(?:$|[:@]|-\d{8}|-v\d)/.exec(model) ?? []
  return `claude-${line}-${version.replace('.', '-')}`
}

/** The user's override comes first, then the server's listing, then the built-in catalog. */
export function factsOf(model: string, override?: ModelOverride, listed?: ListedModel): ModelFacts {
  const known = CATALOG.get(catalogId(model))
  return {
    name: known?.name ?? listed?.name ?? model,
    price: override?.price ?? (listed?.price && withLongWrite(listed.price, known)) ?? known?.price ?? null,
    isOwnPrice: override?.price !== undefined,
    surcharge: override?.price ? undefined : known?.surcharge,
    contextWindow: override?.contextWindow ?? listed?.contextWindow ?? known?.contextWindow ?? null,
    maxOutput: override?.maxOutput ?? listed?.maxOutput ?? known?.maxOutput ?? null,
    minCacheTokens: known?.minCacheTokens ?? 512,
    thinks: known?.thinks ?? listed?.thinks ?? false,
    seesImages: listed?.seesImages,
    api: override?.api,
  }
}

/** Claude's one-hour writes cost twice the input price, which a listing may not say. */
const withLongWrite = (price: Price, claude: ModelFacts | undefined): Price =>
  claude ? { ...price, cacheWrite1h: price.cacheWrite1h ?? price.input * 2 } : price
