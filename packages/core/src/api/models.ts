import * as z from 'zod'
import { branchSchema } from '../schemas/branch.ts'
import { branchIdSchema } from '../schemas/ids.ts'
import { errorBodySchema } from '../schemas/outcomes.ts'
import { effortSchema, modelChoiceSchema, modelOverrideSchema, priceSchema } from '../schemas/settings.ts'
import { callerShape, modelSelectionShape } from './inputs.ts'
import type { RouteTable } from './route.ts'

const protocolSchema = modelSelectionShape.provider.unwrap()
const modelIdSchema = modelSelectionShape.model.unwrap()
const maxRequestsSchema = z.int().min(1).max(10_000)

/** Never holds the key itself. */
const connectionInfoSchema = z.object({
  baseUrl: z.string(),
  source: z.enum(['saved', 'environment', 'none']),
  hasKey: z.boolean(),
  /** The custom headers, if there are any. Their values may be secrets too. */
  headerNames: z.array(z.string()).optional(),
})

const modelSettingsSchema = z.object({
  /** What a new run uses. Null until a server is set up and, where it has no default, a model is chosen. */
  model: modelChoiceSchema.nullable(),
  connections: z.object({ anthropic: connectionInfoSchema, openai: connectionInfoSchema }),
  /** How many requests one server gets at once. */
  maxRequests: z.number(),
  /** ANABRANCH_MAX_REQUESTS is set, and counts instead of the saved number. */
  maxRequestsOverridden: z.boolean(),
  overrides: z.record(z.string(), modelOverrideSchema),
  pricesAsOf: z.string(),
})

const changeModelSettingsSchema = z.strictObject({
  model: z
    .strictObject({ provider: protocolSchema, model: modelIdSchema, effort: effortSchema.optional() })
    .nullable()
    .optional(),
  maxRequests: maxRequestsSchema.optional(),
  /** By model. Null removes one, and the models that are not named keep theirs. */
  overrides: z.record(modelIdSchema, modelOverrideSchema.nullable()).optional(),
})

const connectionInputSchema = z.strictObject({
  provider: protocolSchema,
  /** Left out, the provider's own. */
  baseUrl: z.string().max(2000).optional(),
  /** Left out, the key that is already known for this very address, if any. Null is no key. */
  apiKey: z.string().trim().min(1).max(4000).nullable().optional(),
  /** One `Name: value` a line. Left out, those that are already known for this very address. */
  headers: z.string().max(16_000).optional(),
})

const modelInfoSchema = z.object({
  provider: protocolSchema,
  id: z.string(),
  name: z.string(),
  price: priceSchema.nullable(),
  contextWindow: z.number().nullable(),
  maxOutput: z.number().nullable().optional(),
})

const modelListSchema = z.object({
  models: z.array(modelInfoSchema),
  /** Why a server's models are missing from the list. */
  problems: z.array(errorBodySchema),
})

const cachedPrefixSchema = z.object({
  tokens: z.number(),
  /** The last cached block, by index. Null where only the tools and the system text are cached. */
  through: z.object({ message: z.number(), block: z.number() }).nullable(),
  expiresAt: z.number(),
})

const contextInfoSchema = z.object({
  tokens: z.number(),
  /** Null where neither the server nor the user has said. */
  window: z.number().nullable(),
  /** The size at which the context is replaced by a summary. */
  compactsAt: z.number().nullable(),
  /** What should be in the cache now. A server may have dropped it without saying. */
  cached: cachedPrefixSchema.nullable(),
})

const estimateInputSchema = z.strictObject({
  count: z.int().min(1).max(10_000).default(1),
  ...modelSelectionShape,
  ...callerShape,
})

const forkEstimateSchema = z.object({
  model: modelChoiceSchema,
  context: contextInfoSchema,
  /** The input of every fork's first request. Null where the price is unknown. */
  costUsd: z.number().nullable(),
  uncachedUsd: z.number().nullable(),
  /** Set where the forks differ from their parent in a way that keeps them from reading its cache. */
  loses: z.object({ cause: z.enum(['model', 'effort']), tokens: z.number() }).nullable(),
})

const budgetUseSchema = z.object({
  /** The branch that has this budget. Null for the run's. */
  branch: branchIdSchema.nullable(),
  budgetUsd: z.number().nullable(),
  maxSteps: z.number().nullable(),
  /** Only requests with a known price count. */
  spentUsd: z.number(),
  steps: z.number(),
})

export const modelRoutes = {
  'POST /models/list': {
    summary: 'List the models of the servers that are set up for the caller',
    body: z.strictObject(callerShape),
    response: modelListSchema,
  },
  'GET /models/settings': { summary: 'Get the model settings, without keys', response: modelSettingsSchema },
  'PATCH /models/settings': {
    summary: "Change the default model, the cap on requests, or a model's prices and limits",
    body: changeModelSettingsSchema,
    response: modelSettingsSchema,
  },
  'POST /models/connections': {
    summary: "Save a server's address, key and headers, unless it refuses the key",
    body: connectionInputSchema,
    response: modelSettingsSchema,
  },
  'DELETE /models/connections/:provider': {
    summary: 'Forget a saved address and its key',
    response: modelSettingsSchema,
  },
  'POST /models/test': {
    summary: "List a server's models and, given one, ask it for a few tokens. Saves nothing",
    body: connectionInputSchema.extend({ model: modelIdSchema.optional() }),
    response: z.object({ models: z.array(modelInfoSchema), replyMs: z.number().nullable() }),
  },
  'GET /steps/:step/context': {
    summary: 'Tell how full the context is after a step, and how much of it is cached',
    response: contextInfoSchema,
  },
  'POST /steps/:step/estimate': {
    summary: 'Estimate what starting forks after a step will cost',
    body: estimateInputSchema,
    response: forkEstimateSchema,
  },
  'GET /branches/:branch/budgets': {
    summary: "List the budgets that cover a branch, from its own to the run's",
    response: z.array(budgetUseSchema),
  },
  'POST /branches/:branch/compact': {
    summary: 'Replace the context of a branch with a summary',
    body: z.strictObject(callerShape),
    response: branchSchema,
  },
} satisfies RouteTable

export type ConnectionInfo = z.infer<typeof connectionInfoSchema>
export type ConnectionInput = z.infer<typeof connectionInputSchema>
export type ModelSettings = z.infer<typeof modelSettingsSchema>
export type ChangeModelSettings = z.infer<typeof changeModelSettingsSchema>
export type ModelInfo = z.infer<typeof modelInfoSchema>
export type ModelList = z.infer<typeof modelListSchema>
export type ContextInfo = z.infer<typeof contextInfoSchema>
export type EstimateInput = z.infer<typeof estimateInputSchema>
export type ForkEstimate = z.infer<typeof forkEstimateSchema>
export type BudgetUse = z.infer<typeof budgetUseSchema>
