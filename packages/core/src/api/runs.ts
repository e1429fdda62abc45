import * as z from 'zod'
import { branchOptionsSchema, branchSchema } from '../schemas/branch.ts'
import { graphSchema, runOptionsSchema, runSchema } from '../schemas/run.ts'
import {
  callerOriginSchema,
  callerShape,
  imagesSchema,
  labelSchema,
  modelSelectionShape,
  paramsSchema,
} from './inputs.ts'
import type { RouteTable } from './route.ts'

const startRunSchema = z.strictObject({
  prompt: z.string(),
  images: imagesSchema.optional(),
  /** An absolute path. Null starts from an empty tree. */
  project: z.string().nullable(),
  title: labelSchema.optional(),
  label: labelSchema.optional(),
  params: paramsSchema.optional(),
  origin: callerOriginSchema,
  /** `plan` is for the root branch alone. */
  options: runOptionsSchema.extend({ plan: branchOptionsSchema.shape.plan }).partial().optional(),
  /** Gives every branch Anthropic's web search. It is part of the cached prefix, so it cannot change later. */
  webSearch: z.boolean().optional(),
  /** For the root branch alone. */
  branchOptions: branchOptionsSchema.optional(),
  /** Names the `progress` events of the first snapshot. */
  task: z.string().optional(),
  ...modelSelectionShape,
  ...callerShape,
})

export const runRoutes = {
  'GET /runs': {
    summary: 'List runs, the most recently changed first',
    query: z.object({ project: z.string().optional() }),
    response: z.array(runSchema),
  },
  'POST /runs': {
    summary: 'Start a run, and get its root branch',
    body: startRunSchema,
    response: branchSchema,
  },
  'GET /runs/:run': { summary: 'Get a run', response: runSchema },
  'PATCH /runs/:run': {
    summary: 'Rename or archive a run, or change its options',
    body: z.strictObject({
      title: labelSchema.optional(),
      archived: z.boolean().optional(),
      options: runOptionsSchema.partial().optional(),
    }),
    response: runSchema,
  },
  'GET /runs/:run/branches': { summary: 'List branches in number order', response: z.array(branchSchema) },
  'GET /runs/:run/graph': { summary: 'Get a run with all its branches and steps', response: graphSchema },
  'GET /demo': {
    summary: 'List the prompts that the scripted demo can answer',
    response: z.object({
      task: z.string(),
      forks: z.array(z.object({ label: z.string(), prompt: z.string() })),
    }),
  },
  'POST /demo': { summary: 'Start the scripted demo, which needs no key', response: branchSchema },
} satisfies RouteTable

export type StartRun = z.infer<typeof startRunSchema>
