import type { Price } from '@anabranch/core'
import * as z from 'zod'
import type { ListedModel } from './provider.ts'

const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)

const size = lenient(z.int().positive())
const text = lenient(z.string())
const names = lenient(z.array(z.string()))
const support = lenient(z.object({ supported: z.boolean() }))

/** OpenRouter's dollars per token, as dollars per million. A router's price is negative, which means unknown. */
const rate = z
  .string()
  .transform((perToken) => Number((Number(perToken) * 1e6).toPrecision(10)))
  .pipe(z.number().nonnegative())

const pricingSchema = z
  .object({
    prompt: rate,
    completion: rate,
    input_cache_read: lenient(rate),
    input_cache_write: lenient(rate),
    input_cache_write_1h: lenient(rate),
  })
  .transform(
    (rates): Price => ({
      input: rates.prompt,
      output: rates.completion,
      cacheRead: rates.input_cache_read,
      cacheWrite: rates.input_cache_write,
      cacheWrite1h: rates.input_cache_write_1h,
    }),
  )

const entrySchema = z.object({
  id: z.string(),
  display_name: text,
  name: text,
  lifecycle: text,
  owned_by: text,
  // The window, as Anthropic, OpenRouter, Groq, Mistral, vLLM and llama.cpp name it.
  max_input_tokens: size,
  context_length: size,
  context_window: size,
  max_context_length: size,
  max_model_len: size,
  meta: lenient(z.object({ n_ctx: size })),
  // The longest reply, as Anthropic, Groq and OpenRouter name it.
  max_tokens: size,
  max_completion_tokens: size,
  top_provider: lenient(z.object({ max_completion_tokens: size })),
  pricing: lenient(pricingSchema),
  supported_parameters: names,
  architecture: lenient(z.object({ input_modalities: names })),
  capabilities: lenient(z.object({ vision: lenient(z.boolean()), image_input: support })),
})

/** Reads the entries of `GET /v1/models`, in either protocol. */
export function readListing(entries: readonly unknown[]): ListedModel[] {
  return entries.flatMap((raw) => {
    const { data: entry } = entrySchema.safeParse(raw)
    if (!entry || entry.lifecycle === 'retired') return []
    const { capabilities, architecture } = entry
    return {
      id: entry.id,
      name: entry.display_name ?? entry.name,
      contextWindow:
        entry.max_input_tokens ??
        entry.context_length ??
        entry.context_window ??
        entry.max_context_length ??
        entry.max_model_len ??
        entry.meta?.n_ctx,
      maxOutput: entry.max_tokens ?? entry.max_completion_tokens ?? entry.top_provider?.max_completion_tokens,
      price: entry.pricing,
      thinks: entry.supported_parameters?.includes('reasoning'),
      seesImages:
        capabilities?.image_input?.supported ??
        capabilities?.vision ??
        architecture?.input_modalities?.includes('image'),
      isOllama: entry.owned_by === 'library' || undefined,
    }
  })
}
