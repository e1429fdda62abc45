import * as z from 'zod'
import { hashSchema, stepIdSchema } from './ids.ts'

/** Something that the user should know and that stopped nothing, such as a skipped file. */
export const noticeSchema = z.object({
  code: z.string(),
  message: z.string(),
  path: z.string().optional(),
  /** A host that was refused, and that the user could allow. */
  host: z.string().optional(),
})

export const errorBodySchema = z.object({ code: z.string(), message: z.string(), hint: z.string() })

export const usageSchema = z.object({
  input: z.number(),
  output: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
})

/** `costUsd` and `savedUsd`, what the cache saved, are null where a price is unknown. */
export const spendSchema = z.object({
  usage: usageSchema,
  costUsd: z.number().nullable(),
  savedUsd: z.number().nullable(),
})

export const fileVersionSchema = z.object({
  type: z.enum(['file', 'executable', 'symlink']),
  hash: hashSchema,
  size: z.number(),
  /** The path could not be recorded. `hash` and `size` are then those of a note that says why. */
  leftOut: z.literal(true).optional(),
})

export const changeCountsSchema = z.object({
  files: z.number(),
  added: z.number(),
  removed: z.number(),
  /** The change was too large for every line to be counted. */
  partial: z.literal(true).optional(),
})

export const checkOutcomeSchema = z.object({
  command: z.string(),
  /** The check passes when all of its runs do. */
  runs: z.number(),
  passes: z.number(),
  /** Of the first run that failed, else of the last. Null when it was killed. */
  exitCode: z.number().nullable(),
  output: hashSchema,
  durationMs: z.number(),
})

/** The setup command that ran after a merge or an update, and the step that records it. */
export const setupOutcomeSchema = z.object({ command: z.string(), step: stepIdSchema, passed: z.boolean() })

export const verdictSchema = z.enum(['done', 'failed', 'blocked'])

/** One way to go on from a plan: the label and the prompt of a fork. */
export const planOptionSchema = z.object({
  label: z.string().trim().min(1).max(80),
  prompt: z.string().trim().min(1),
})

export const resultSchema = z.object({
  verdict: verdictSchema,
  summary: z.string(),
  output: z.unknown().optional(),
  artifacts: z.array(z.object({ path: z.string(), sha256: z.string() })),
  check: checkOutcomeSchema.optional(),
  /** Of a plan. */
  options: z.array(planOptionSchema).optional(),
  /** Set where the engine, not the model, decided the verdict. */
  reason: errorBodySchema.optional(),
  /** A merge or an edit has changed the files since, so the verdict and the check are about earlier ones. */
  filesChangedSince: z.literal(true).optional(),
  /** It ended with a question, which forks of its head have answered. */
  answeredInForks: z.literal(true).optional(),
})

export type Notice = z.infer<typeof noticeSchema>
export type Usage = z.infer<typeof usageSchema>
export type Spend = z.infer<typeof spendSchema>
export type FileVersion = z.infer<typeof fileVersionSchema>
export type ChangeCounts = z.infer<typeof changeCountsSchema>
export type CheckOutcome = z.infer<typeof checkOutcomeSchema>
export type SetupOutcome = z.infer<typeof setupOutcomeSchema>
export type Verdict = z.infer<typeof verdictSchema>
export type Result = z.infer<typeof resultSchema>
