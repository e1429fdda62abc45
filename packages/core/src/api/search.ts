import * as z from 'zod'
import { branchSchema } from '../schemas/branch.ts'
import { runSchema } from '../schemas/run.ts'
import { stepSchema } from '../schemas/step.ts'
import { labelSchema } from './inputs.ts'
import type { RouteTable } from './route.ts'

const searchSchema = z.object({
  /** Words that must all be in a step, each as the start of a word. Quotes make a phrase. */
  q: z.string().max(500),
  /** Left out, every run is searched. */
  run: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(30),
})

const searchHitSchema = z.object({
  run: runSchema.pick({ id: true, title: true }),
  /** Null where the branch that recorded the step is deleted, and a fork of it lives on. */
  branch: branchSchema.pick({ id: true, label: true, archived: true }).nullable(),
  step: stepSchema,
  /** One line around the first match. */
  excerpt: z.object({ before: z.string(), match: z.string(), after: z.string() }),
})

const searchResultSchema = z.object({
  /** Renamed steps first, then the newest first. */
  hits: z.array(searchHitSchema),
  /** There are more hits than the limit. */
  truncated: z.boolean(),
  /** Some steps are not indexed yet: ask again for their hits. */
  indexing: z.boolean(),
})

const markStepSchema = z.strictObject({
  /** Null takes the alias away. The recorded name never changes. */
  alias: labelSchema.nullable().optional(),
  bookmarked: z.boolean().optional(),
})

export const searchRoutes = {
  'GET /search': {
    summary: 'Search prompts, replies, commands, outputs and file names',
    query: searchSchema,
    response: searchResultSchema,
  },
  'PATCH /steps/:step': { summary: 'Rename or bookmark a step', body: markStepSchema, response: stepSchema },
} satisfies RouteTable

export type Search = z.infer<typeof searchSchema>
export type SearchHit = z.infer<typeof searchHitSchema>
export type SearchResult = z.infer<typeof searchResultSchema>
export type MarkStep = z.infer<typeof markStepSchema>
