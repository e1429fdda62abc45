import type { Usage } from '@anabranch/core'
import { LRUCache } from 'lru-cache'
import { promptTokens } from '../pricing/cost.ts'
import type { CacheTtl } from '../protocol/provider.ts'
import { findBack, type Point } from './outline.ts'

const TTL_MS: Readonly<Record<CacheTtl, number>> = { '5m': 5 * 60_000, '1h': 60 * 60_000 }

interface CacheEntry {
  tokens: number
  lifetime: number
  expiresAt: number
  /** When a reply last showed that it exists. */
  seenAt: number
  /** The server billed for writing it. A server that picks its own entries may have written another one. */
  confirmed: boolean
}

export interface Hit extends Readonly<CacheEntry> {
  readonly point: Point
}

/** What should be in one server's cache. Evictions are invisible, so this is only ever a forecast. */
export class Ledger {
  readonly #entries = new LRUCache<string, CacheEntry>({ max: 50_000 })

  /** The longest prefix that should be readable now. */
  longestHit(end: Point, now: number): Hit | null {
    return this.#longest(end, (entry) => entry.expiresAt > now)
  }

  /** The size of a prefix, by the server's own count as far as it has given one. */
  tokensOf(end: Point): number {
    const counted = this.#longest(end, () => true)
    return end.tokens + (counted ? counted.tokens - counted.point.tokens : 0)
  }

  /** Notes the entries that a request read and wrote. Their lifetime runs from when it was sent. */
  record(
    marked: readonly Point[],
    end: Point,
    sent: { at: number; ttl: CacheTtl; usage: Usage; followsMarkers: boolean },
  ): void {
    const { usage } = sent
    const scale = promptTokens(usage) / end.tokens || 1
    for (const point of marked) {
      const old = this.#entries.get(point.key)
      const alive = old && old.expiresAt > sent.at ? old : undefined
      const lifetime = alive?.lifetime ?? TTL_MS[sent.ttl]
      this.#entries.set(point.key, {
        tokens: Math.round(point.tokens * scale),
        lifetime,
        expiresAt: Math.max(sent.at + lifetime, alive?.expiresAt ?? 0),
        seenAt: Date.now(),
        confirmed: (sent.followsMarkers && usage.cacheWrite > 0) || (alive?.confirmed ?? false),
      })
    }
  }

  #longest(end: Point, accept: (entry: CacheEntry) => boolean): Hit | null {
    const point = findBack(end, ({ key }) => {
      const entry = this.#entries.peek(key)
      return entry !== undefined && accept(entry)
    })
    const entry = point && this.#entries.get(point.key)
    return point && entry ? { ...entry, point } : null
  }
}
