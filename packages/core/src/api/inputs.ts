import * as z from 'zod'
import { imageTypeSchema } from '../schemas/blocks.ts'
import { environmentSchema } from '../schemas/environment.ts'
import { effortSchema, modelChoiceSchema } from '../schemas/settings.ts'

/** Every request that may start a branch or a command takes this. The explorer leaves it out. */
export const callerShape = { environment: environmentSchema.optional() }

export const modelWishShape = {
  provider: modelChoiceSchema.shape.provider.exclude(['demo']).optional(),
  model: z.string().trim().min(1).max(200).optional(),
  effort: effortSchema.optional(),
}

export const imagesSchema = z.array(z.object({ mediaType: imageTypeSchema, base64: z.base64() })).max(20)

export const labelSchema = z.string().trim().min(1).max(200)

export const okSchema = z.object({ ok: z.literal(true) })

export type ModelWish = z.infer<z.ZodObject<typeof modelWishShape>>
export type PastedImage = z.infer<typeof imagesSchema>[number]
