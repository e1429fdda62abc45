import { digest } from './digest.ts'
import { blockTokens, toolTokens } from './tokens.ts'
import { blocksOf, type Context, isThinking, type Marker, type WireBlock } from './wire.ts'

/** A request up to the end of one tool definition or block. */
export interface Prefix {
  readonly key: string
  readonly tokens: number
  /** For the look-back, a run of calls is one position, and so is a run of results. */
  readonly position: number
  readonly markable: boolean
  marker: Marker | null | undefined
}

/** Beside its content, what each section's entries depend on. A change loses that section and all later ones. */
export interface Dependencies {
  tools: unknown
  system?: unknown
  messages?: unknown
}

export function prefixesOf(context: Context, dependencies: Dependencies): Prefix[] {
  const prefixes: Prefix[] = []
  let key = ''
  let tokens = 0
  let position = 0
  let previousType = ''

  // Key order counts here, unlike in a signature.
  const absorb = (content: unknown) => {
    key = digest(key, JSON.stringify(content ?? null))
  }
  function addBlock(role: string, block: WireBlock) {
    const { cache_control: marker, ...content } = block
    absorb([role, content])
    tokens += blockTokens(block)
    const inRun = block.type === previousType && (block.type === 'tool_use' || block.type === 'tool_result')
    if (!inRun) position += 1
    previousType = block.type
    prefixes.push({ key, tokens, position, markable: !isThinking(block), marker })
  }

  absorb(dependencies.tools)
  for (const { cache_control: marker, ...tool } of context.tools ?? []) {
    absorb(tool)
    tokens += toolTokens(tool)
    prefixes.push({ key, tokens, position: ++position, markable: true, marker })
  }
  absorb(dependencies.system)
  for (const block of blocksOf(context.system || [])) addBlock('system', block)
  absorb(dependencies.messages)
  for (const { role, content } of context.messages) {
    for (const block of blocksOf(content)) addBlock(role, block)
  }
  return prefixes
}

const MINUTE = 60_000
const LIFETIMES: Record<string, number> = { '30m': 30, '1h': 60 }

export class PromptCache {
  readonly #now: () => number
  readonly #entries = new Map<string, { lifetime: number; expiresAt: number }>()

  constructor(now: () => number) {
    this.#now = now
  }

  has(prefix: Prefix): boolean {
    return (this.#entries.get(prefix.key)?.expiresAt ?? Number.NEGATIVE_INFINITY) > this.#now()
  }

  /**
   * Returns the function that writes or renews these entries. Their lifetime counts from this call, the
   * request's start. A live entry keeps the lifetime that was paid for.
   */
  prepare(prefixes: readonly Prefix[]): () => void {
    const start = this.#now()
    const updates = prefixes.map((prefix) => {
      const live = this.has(prefix) ? this.#entries.get(prefix.key) : undefined
      const lifetime = live?.lifetime ?? (LIFETIMES[prefix.marker?.ttl ?? ''] ?? 5) * MINUTE
      return { key: prefix.key, lifetime, expiresAt: start + lifetime }
    })
    return () => {
      for (const { key, ...entry } of updates) {
        if (entry.expiresAt > (this.#entries.get(key)?.expiresAt ?? start)) this.#entries.set(key, entry)
      }
    }
  }
}
