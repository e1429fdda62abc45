import { type LoadedStep, lineage } from '@anabranch/conversation'
import { type ModelFacts, type ModelRequest, outline, pointBefore } from '@anabranch/models'

/** The rest of the window is room for the request that writes the summary. */
const COMPACT_AT = 0.8

export const compactsAt = ({ contextWindow }: ModelFacts) =>
  contextWindow === null ? null : Math.floor(contextWindow * COMPACT_AT)

/** The size of `request`, which ends at `head`: the server's count at the latest reply, and an estimate since. */
export function tokensAt(head: LoadedStep, request: ModelRequest): number {
  const end = outline(request)
  let blocksSince = 0
  for (const step of lineage(head)) {
    const { kind, detail } = step.record
    if (kind === 'reply' && detail.contextTokens) {
      return detail.contextTokens + end.tokens - (pointBefore(end, blocksSince)?.tokens ?? 0)
    }
    if (kind === 'reply' || kind === 'summary') break
    blocksSince += step.content().blocks.length
  }
  return end.tokens
}
