import * as z from 'zod'

const usageSchema = z.object({
  cost: z.number().nonnegative(),
  is_byok: z.boolean().nullish(),
  cost_details: z.object({ upstream_inference_cost: z.number().nullish() }).nullish(),
})

/** What OpenRouter says a request cost. With the user's own provider key, `cost` is only OpenRouter's fee. */
export function reportedCost(usage: unknown): { reportedUsd?: number } {
  const { data } = usageSchema.safeParse(usage)
  if (!data) return {}
  return { reportedUsd: data.cost + ((data.is_byok && data.cost_details?.upstream_inference_cost) || 0) }
}
