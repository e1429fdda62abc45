import { checkPairing } from '../messages/conversation.ts'
import { checkImages } from '../messages/images.ts'
import { checkTools } from '../messages/parameters.ts'
import { type PromptCache, prefixesOf } from '../protocol/cache.ts'
import { digest } from '../protocol/digest.ts'
import { ApiFailure, demand, demandFields, isObject } from '../protocol/failure.ts'
import type { ChatBody, Profile } from '../protocol/profile.ts'
import type { Accepted, Arrival, Protocol } from '../protocol/protocol.ts'
import { keyOf, noUsage } from '../protocol/request.ts'
import { countTokens } from '../protocol/tokens.ts'
import { everyBlock, speechesOf } from '../protocol/wire.ts'
import { chatChunks, errorBody } from './chunks.ts'
import { contextOf } from './context.ts'

const PARAMETERS = `model messages tools tool_choice parallel_tool_calls stream stream_options max_tokens
  max_completion_tokens reasoning_effort response_format temperature top_p seed stop n user metadata store
  frequency_penalty presence_penalty prompt_cache_key`.split(/\s+/)

/** OpenAI's chat completions. Like the servers that speak it, it caches every prefix unasked, at no charge. */
export function chatProtocol(cache: PromptCache, profile: Profile): Protocol {
  function accept({ body, headers, rules, serial }: Arrival): Accepted {
    demandFields(body, '', [...PARAMETERS, ...(profile.extraFields ?? [])])
    demand(body.stream || !body.stream_options, 'stream_options', 'allowed only when streaming')
    const context = contextOf(body, profile)
    const { replyCap, noVision, overflow } = profile
    profile.check?.(body as ChatBody)
    const limit = Number(body.max_tokens ?? body.max_completion_tokens)
    if (replyCap && limit > replyCap.tokens) throw new ApiFailure(400, replyCap.refusal)
    if (noVision && everyBlock(context.messages).some(({ type }) => type === 'image')) {
      throw new ApiFailure(noVision.status, noVision.message)
    }
    checkTools(context.tools ?? [])
    checkPairing(speechesOf(context.messages))
    checkImages(context.messages, rules)
    while (
      overflow === 'truncate' &&
      context.messages.length > 1 &&
      countTokens(context) > rules.contextWindow
    ) {
      context.messages.shift()
    }

    const prefixes = prefixesOf(context, { tools: ['openai', body.model, keyOf(headers)] })
    const { tokens: sent = 0, key = '' } = prefixes.at(-1) ?? {}
    const tokens = overflow === 'truncate' ? Math.min(sent, rules.contextWindow) : sent
    if (tokens > rules.contextWindow) {
      if (typeof overflow === 'function') throw new ApiFailure(400, overflow(tokens, rules.contextWindow))
      const message = `This model's maximum context length is ${rules.contextWindow} tokens. However, your messages resulted in ${tokens} tokens.`
      throw new ApiFailure(400, message, { code: 'context_length_exceeded' })
    }
    const cacheRead = prefixes.findLast((prefix) => cache.has(prefix))?.tokens ?? 0
    const usage = { ...noUsage(), input: tokens - cacheRead, cacheRead }
    const streamsUsage = isObject(body.stream_options) && body.stream_options.include_usage === true
    return {
      ...chatChunks(`chatcmpl-${digest(key, serial)}`, body.model, usage, streamsUsage, profile),
      context,
      usage,
      warmsOnly: false,
      publishCache: cache.prepare(prefixes),
      seal: (block, earlier) =>
        block.type === 'tool_use' ? { ...block, id: `call_${digest(key, serial, earlier.length)}` } : block,
    }
  }

  return { name: 'openai', accept, errorBody: profile.errorBody ?? errorBody }
}
