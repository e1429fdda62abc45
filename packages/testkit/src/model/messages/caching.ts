import type { IncomingHttpHeaders } from 'node:http'
import { type Prefix, type PromptCache, prefixesOf } from '../protocol/cache.ts'
import type { ModelRules } from '../protocol/catalog.ts'
import { demand } from '../protocol/failure.ts'
import type { Exchange } from '../protocol/protocol.ts'
import { keyOf } from '../protocol/request.ts'
import { everyBlock, type RequestBody } from '../protocol/wire.ts'

const LOOK_BACK = 20
const MAX_MARKERS = 4

const lastsAnHour = (prefix: Prefix) => prefix.marker?.ttl === '1h'

/** The request's prefixes, with its markers checked. Each key stands for a workspace of its own. */
export function markedPrefixes(body: RequestBody, headers: IncomingHttpHeaders): Prefix[] {
  const hasImages = everyBlock(body.messages).some(({ type }) => type === 'image')
  const prefixes = prefixesOf(body, {
    tools: ['anthropic', body.model, keyOf(headers), headers['anthropic-beta']],
    system: body.speed ?? 'standard',
    messages: [
      body.thinking,
      body.output_config?.effort,
      body.output_config?.format,
      body.tool_choice,
      hasImages,
    ],
  })
  const count = prefixes.filter(({ marker }) => marker).length + (body.cache_control ? 1 : 0)
  demand(count <= MAX_MARKERS, 'cache_control', `at most ${MAX_MARKERS} blocks may have it, but ${count} do`)

  const tail = prefixes.findLast(({ markable }) => markable)
  if (body.cache_control && tail) {
    const agrees = !tail.marker || lastsAnHour(tail) === (body.cache_control.ttl === '1h')
    demand(agrees, 'cache_control', 'the last block has another ttl')
    tail.marker = body.cache_control
  }

  let afterShort = false
  for (const { marker } of prefixes) {
    if (!marker) continue
    const { type, ttl = '5m' } = marker
    demand(type === 'ephemeral' && (ttl === '5m' || ttl === '1h'), 'cache_control', 'unknown type or ttl')
    demand(ttl === '5m' || !afterShort, 'cache_control', "a ttl of '1h' must not come after one of '5m'")
    afterShort ||= ttl === '5m'
  }
  return prefixes
}

export function billInput(
  prefixes: readonly Prefix[],
  rules: ModelRules,
  cache: PromptCache,
  renewsEarlierEntries: boolean,
): Pick<Exchange, 'usage' | 'publishCache'> {
  const marked = prefixes.filter(({ marker, tokens }) => marker && tokens >= rules.minimumCachedTokens)
  const live = prefixes.filter((prefix) => cache.has(prefix))
  const hits = marked.flatMap(
    ({ tokens, position }) =>
      live.findLast((entry) => entry.tokens <= tokens && position - entry.position < LOOK_BACK) ?? [],
  )
  const cacheRead = Math.max(0, ...hits.map(({ tokens }) => tokens))
  const pastRead = (prefix: Prefix | undefined) => Math.max(0, (prefix?.tokens ?? 0) - cacheRead)
  const cacheWrite = pastRead(marked.at(-1))
  const renewed = renewsEarlierEntries ? live.filter(({ tokens }) => tokens <= cacheRead) : hits
  return {
    usage: {
      input: pastRead(prefixes.at(-1)) - cacheWrite,
      output: 0,
      cacheRead,
      cacheWrite,
      cacheWrite1h: pastRead(marked.findLast(lastsAnHour)),
    },
    publishCache: cache.prepare([...renewed, ...marked]),
  }
}
