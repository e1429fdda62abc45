import * as z from 'zod'
import { branchSchema, budgetSchema, sharedOptionsSchema } from './branch.ts'
import { hashSchema, runIdSchema } from './ids.ts'
import { spendSchema } from './outcomes.ts'
import { stepSchema } from './step.ts'

export const runOptionsSchema = sharedOptionsSchema
  .extend(budgetSchema.shape)
  .extend({ cacheTtl: z.enum(['5m', '1h']) })

export const runSchema = spendSchema.extend({
  id: runIdSchema,
  title: z.string(),
  project: z.string().nullable(),
  startTree: hashSchema,
  options: runOptionsSchema,
  /** The demo: its model is a script, and costs nothing that could be shown. */
  scripted: z.boolean(),
  /** Claude Code or Codex works in it. They may run on a plan, so its dollars are only a list price. */
  hasExternalAgent: z.literal(true).optional(),
  archived: z.boolean(),
  /** What another agent spent in the log that this run was read from. Never part of `usage` or `costUsd`. */
  importedSpend: spendSchema.nullable(),
  /** Where `costUsd` is unknown: the models whose price would tell it. */
  unpricedModels: z.array(z.string()).optional(),
  branches: z.number(),
  running: z.number(),
  needsYou: z.number(),
  createdAt: z.number(),
  updatedAt: z.number(),
})

/** A whole run as of event `seq`. Steps are in the order recorded, so parents come first. */
export const graphSchema = z.object({
  run: runSchema,
  branches: z.array(branchSchema),
  steps: z.array(stepSchema),
  seq: z.number(),
})

export type RunOptions = z.infer<typeof runOptionsSchema>
export type Run = z.infer<typeof runSchema>
export type Graph = z.infer<typeof graphSchema>
