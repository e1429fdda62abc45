import { errorBody } from '../chat/chunks.ts'
import { checkImages } from '../messages/images.ts'
import { type PromptCache, prefixesOf } from '../protocol/cache.ts'
import { digest } from '../protocol/digest.ts'
import { ApiFailure, demand, demandFields } from '../protocol/failure.ts'
import type { Accepted, Arrival, Protocol } from '../protocol/protocol.ts'
import { keyOf, noUsage } from '../protocol/request.ts'
import { everyBlock, isThinking } from '../protocol/wire.ts'
import { BREAKPOINT, contextOf, declaredTools } from './context.ts'
import { responseEvents } from './events.ts'

// The last line is Codex's. This server stores nothing, so `previous_response_id` is not among them.
const PARAMETERS = `model input instructions tools tool_choice parallel_tool_calls stream stream_options store
  include reasoning text max_output_tokens truncation metadata service_tier safety_identifier user
  prompt_cache_key prompt_cache_options prompt_cache_retention
  client_metadata access_programs context_management`.split(/\s+/)

const MINIMUM_CACHED_TOKENS = 1024

/**
 * OpenAI's Responses API, without stored responses. It caches as GPT-5.6 does: under the request's cache key, at
 * its end and at its last three breakpoints.
 */
export function responsesProtocol(cache: PromptCache): Protocol {
  function accept({ body, headers, rules, serial }: Arrival): Accepted {
    demandFields(body, '', PARAMETERS)
    demand(Number(body.max_output_tokens ?? 16) >= 16, 'max_output_tokens', 'Expected a value >= 16')
    demand(String(body.prompt_cache_key).length <= 64, 'prompt_cache_key', 'at most 64 characters')
    const context = contextOf(body)
    checkImages(context.messages, rules)

    // Only the account that it was written for can send reasoning back.
    const encrypt = (nonce = '') => `${nonce}.${digest(nonce, keyOf(headers) ?? '')}`
    for (const { signature } of everyBlock(context.messages).filter(isThinking)) {
      if (signature === undefined || signature === encrypt(signature.split('.')[0])) continue
      const message = `The encrypted content ${signature.slice(0, 4)}... could not be verified.`
      throw new ApiFailure(400, message, { code: 'invalid_encrypted_content' })
    }

    const prefixes = prefixesOf(context, {
      tools: ['responses', body.model, keyOf(headers), body.prompt_cache_key],
      messages: body.reasoning,
    })
    const end = prefixes.at(-1)
    const { tokens = 0, key = '' } = end ?? {}
    if (tokens > rules.contextWindow) {
      const message =
        'Your input exceeds the context window of this model. Please adjust your input and try again.'
      throw new ApiFailure(400, message, { code: 'context_length_exceeded' })
    }
    const hit = prefixes.findLast((prefix) => cache.has(prefix))
    const touched = [...prefixes.filter(({ marker }) => marker).slice(-3), hit, end].flatMap((prefix) =>
      prefix && prefix.tokens >= MINIMUM_CACHED_TOKENS ? { ...prefix, marker: BREAKPOINT } : [],
    )
    const cacheRead = hit?.tokens ?? 0
    const cacheWrite = touched.length > 0 ? tokens - cacheRead : 0
    const usage = { ...noUsage(), input: tokens - cacheRead - cacheWrite, cacheRead, cacheWrite }
    const encrypts = Array.isArray(body.include) && body.include.includes('reasoning.encrypted_content')
    return {
      ...responseEvents(`resp_${digest(key, serial)}`, body.model, usage, declaredTools(body)),
      context,
      usage,
      warmsOnly: false,
      publishCache: cache.prepare(touched),
      seal(block, earlier) {
        const nonce = digest(key, serial, earlier.length)
        if (block.type === 'tool_use') return { ...block, id: `call_${nonce}` }
        return isThinking(block) && encrypts ? { ...block, signature: encrypt(nonce) } : block
      },
    }
  }

  return { name: 'responses', accept, errorBody }
}
