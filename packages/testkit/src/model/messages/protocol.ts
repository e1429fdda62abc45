import type { PromptCache } from '../protocol/cache.ts'
import type { ModelRules } from '../protocol/catalog.ts'
import { digest } from '../protocol/digest.ts'
import { ApiFailure, demand } from '../protocol/failure.ts'
import type { Accepted, Arrival, Protocol } from '../protocol/protocol.ts'
import { blocksOf, isThinking, type RequestBody, speechesOf } from '../protocol/wire.ts'
import { billInput, markedPrefixes } from './caching.ts'
import { checkConversation } from './conversation.ts'
import { errorBody, messageEvents } from './events.ts'
import { checkImages } from './images.ts'
import { checkMaxTokens, checkParameters } from './parameters.ts'
import { checkSearches } from './searches.ts'
import { Binding } from './signatures.ts'

/**
 * What of a request stands in the model's context. As Anthropic documents, that lacks deferred tools, and the first
 * system block if it is Claude Code's attribution.
 */
function asRead(body: RequestBody): RequestBody {
  const [first, ...rest] = blocksOf(body.system)
  const system = first?.text?.startsWith('x-anthropic-billing-header:') ? rest : body.system
  return { ...body, system, tools: body.tools?.filter((tool) => !tool.defer_loading) }
}

/** The checks that counting tokens shares with asking for a reply. */
export function checkContext(body: RequestBody, rules: ModelRules): Binding {
  checkParameters(body, rules)
  checkConversation(body, rules)
  checkSearches(body)
  checkImages(body.messages, rules)
  return new Binding(asRead(body), rules)
}

export function messagesProtocol(cache: PromptCache, renewsEarlierEntries: boolean): Protocol {
  /** For each call that followed thinking: the history that the thinking's reply answered. */
  const thoughtfulCalls = new Map<string | undefined, string>()

  function checkOpenCallKeepsThinking(body: RequestBody, rules: ModelRules) {
    const [reply, results] = speechesOf(body.messages).slice(-2)
    if (!reply || reply.blocks.some(isThinking)) return
    if (!results?.blocks.every(({ type }) => type === 'tool_result')) return
    const history = thoughtfulCalls.get(results.blocks[0]?.tool_use_id)
    if (history === undefined) return
    // Where the history changed, the thinking had to go.
    const before = body.messages.slice(
      0,
      body.messages.findLastIndex(({ role }) => role === 'assistant'),
    )
    const changed = new Binding({ ...asRead(body), messages: before }, rules).history !== history
    demand(changed, reply.path, 'thinking must be kept while its tool call is open')
  }

  function accept({ body, headers, rules, serial }: Arrival): Accepted {
    const binding = checkContext(body, rules)
    checkMaxTokens(body, rules)
    checkOpenCallKeepsThinking(body, rules)
    const prefixes = markedPrefixes(asRead(body), headers)
    const tokens = prefixes.at(-1)?.tokens ?? 0
    if (tokens > rules.contextWindow) {
      throw new ApiFailure(400, `prompt is too long: ${tokens} tokens > ${rules.contextWindow} maximum`)
    }
    const { history } = binding
    const { usage, publishCache } = billInput(prefixes, rules, cache, renewsEarlierEntries)
    return {
      ...messageEvents(`msg_${digest(history, serial)}`, body.model, usage),
      context: body,
      usage,
      warmsOnly: body.max_tokens === 0,
      publishCache,
      seal(draft, earlier) {
        let block = isThinking(draft) ? binding.sign(draft) : draft
        if (block.type === 'tool_use') {
          block = { ...block, id: `toolu_${digest(history, serial, earlier.length)}` }
          if (earlier.some(isThinking)) thoughtfulCalls.set(block.id, history)
        }
        binding.add('assistant', block, 'reply')
        return block
      },
    }
  }

  return { name: 'anthropic', accept, errorBody }
}
