import * as z from 'zod'
import { imageTypeSchema } from '../schemas/blocks.ts'
import { environmentSchema } from '../schemas/environment.ts'
import { agentNameSchema, effortSchema, modelChoiceSchema } from '../schemas/settings.ts'

/** Every request that may start a branch or a command takes this. The explorer leaves it out. */
export const callerShape = { environment: environmentSchema.optional() }

/** Lets out files that the project ignored, and their text: paths of files or directories, or `.` for all. */
export const includeIgnoredShape = { includeIgnored: z.array(z.string().max(4096)).max(1000).optional() }

/** The same in a query, with one path to a line. */
export const includeIgnoredQuery = { includeIgnored: z.string().max(8000).optional() }

/** A file or directory that was left out, since it is the ignored `source` or holds its text. */
export const heldBackSchema = z.object({ path: z.string(), source: z.string() })

export const modelSelectionShape = {
  /** By default the parent's, and for a new run the built-in one. */
  agent: agentNameSchema.optional(),
  provider: modelChoiceSchema.shape.provider.exclude(['demo']).optional(),
  model: z.string().trim().min(1).max(200).optional(),
  effort: effortSchema.optional(),
}

export const imagesSchema = z.array(z.object({ mediaType: imageTypeSchema, base64: z.base64() })).max(20)

export const labelSchema = z.string().trim().min(1).max(200)

/** JSON values for the prompt. Within them, `{ $step: ID }` and `{ $step: ID, $file: PATH }` refer to the record. */
export const paramsSchema = z.record(z.string(), z.unknown())

/** A script's fork is told to keep to its one task; a person's, the default, gets only what they typed. */
export const callerOriginSchema = z.enum(['person', 'script']).optional()

export const okSchema = z.object({ ok: z.literal(true) })

export type HeldBack = z.infer<typeof heldBackSchema>
export type IgnoredRequest = z.infer<z.ZodObject<typeof includeIgnoredShape & typeof callerShape>>
export type ModelSelection = z.infer<z.ZodObject<typeof modelSelectionShape>>
export type PastedImage = z.infer<typeof imagesSchema>[number]
