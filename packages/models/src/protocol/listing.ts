import * as z from 'zod'
import type { ListedModel } from './provider.ts'

const size = z.int().positive().optional().catch(undefined)
const text = z.string().optional().catch(undefined)

// Each kind of server has its own name for the window: Anthropic, OpenRouter, vLLM, llama.cpp.
const entrySchema = z.object({
  id: z.string(),
  display_name: text,
  name: text,
  lifecycle: text,
  max_tokens: size,
  max_input_tokens: size,
  context_length: size,
  max_model_len: size,
  meta: z.object({ n_ctx: size }).optional().catch(undefined),
})

/** Reads the entries of `GET /v1/models`, in either protocol. */
export function readListing(entries: readonly unknown[]): ListedModel[] {
  return entries.flatMap((raw) => {
    const { data: entry } = entrySchema.safeParse(raw)
    if (!entry || entry.lifecycle === 'retired') return []
    return {
      id: entry.id,
      name: entry.display_name ?? entry.name,
      contextWindow:
        entry.max_input_tokens ?? entry.context_length ?? entry.max_model_len ?? entry.meta?.n_ctx,
      maxOutput: entry.max_tokens,
    }
  })
}
