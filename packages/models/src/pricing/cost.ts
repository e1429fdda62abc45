import type { Spend, Usage } from '@anabranch/core'
import type { BilledUsage, CacheTtl } from '../protocol/provider.ts'
import type { ModelFacts } from './catalog.ts'

export const NO_USAGE: Usage = Object.freeze({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 })

const USD_PER_SEARCH = 0.01

export const promptTokens = (usage: Usage) => usage.input + usage.cacheRead + usage.cacheWrite

/** Null where the price is unknown. */
export function costOf(facts: ModelFacts, usage: BilledUsage, ttl: CacheTtl): number | null {
  const { price, surcharge } = facts
  if (!price) return null
  const write = (ttl === '1h' ? price.cacheWrite1h : undefined) ?? price.cacheWrite ?? price.input
  const perMillion =
    usage.input * price.input +
    usage.output * price.output +
    usage.cacheRead * (price.cacheRead ?? price.input) +
    usage.cacheWrite * write
  const factor = surcharge && promptTokens(usage) > surcharge.above ? surcharge.factor : 1
  return (perMillion * factor) / 1e6 + (usage.searches ?? 0) * USD_PER_SEARCH
}

/** One request's bill. The saving is net of the premium on writes, so a first request's is negative. */
export function spendOf(facts: ModelFacts, { reportedUsd, ...usage }: BilledUsage, ttl: CacheTtl): Spend {
  const listed = costOf(facts, usage, ttl)
  const costUsd = facts.isOwnPrice ? listed : (reportedUsd ?? listed)
  const uncached = costOf(facts, { ...usage, input: promptTokens(usage), cacheRead: 0, cacheWrite: 0 }, ttl)
  return { usage, costUsd, savedUsd: listed === null || uncached === null ? null : uncached - listed }
}

/** Sizes in tokens. */
export interface FanOut {
  readonly forks: number
  /** The prefix that all forks send. */
  readonly shared: number
  /** The part of it that is in the cache already. */
  readonly cached: number
  /** Each fork's own instruction. */
  readonly own: number
}

export interface FanOutCost {
  /** One fork writes the prefix and the rest read it: the optimum, and what the scheduler does. */
  readonly leaderFirst: number
  readonly allAtOnce: number
  readonly uncached: number
}

/** The input cost of each fork's first request, added up. */
export function fanOutCost(facts: ModelFacts, fanOut: FanOut, ttl: CacheTtl): FanOutCost | null {
  if (!facts.price) return null
  const { forks, shared, cached, own } = fanOut
  const cost = (usage: Partial<Usage>) => costOf(facts, { ...NO_USAGE, ...usage }, ttl) ?? 0
  const plain = cost({ input: shared + own })
  const reading = (tokens: number) => {
    if (shared + own < facts.minCacheTokens) return plain
    const cacheRead = tokens < facts.minCacheTokens ? 0 : tokens
    return cost({ cacheRead, cacheWrite: shared + own - cacheRead })
  }
  return {
    leaderFirst: reading(cached) + (forks - 1) * reading(shared),
    allAtOnce: forks * reading(cached),
    uncached: forks * plain,
  }
}
