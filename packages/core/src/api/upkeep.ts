import * as z from 'zod'
import { runIdSchema, stepIdSchema } from '../schemas/ids.ts'
import type { RouteTable } from './route.ts'

/** `filesBytes` is what lies beside the store: layers of ignored files, and checkouts. */
const diskUseSchema = z.object({ home: z.string(), storeBytes: z.number(), filesBytes: z.number() })

/** What a run keeps beside the store. `sharedBytes` stay for other runs when it is deleted. */
const runDiskUseSchema = z.object({
  run: runIdSchema,
  title: z.string(),
  ownBytes: z.number(),
  sharedBytes: z.number(),
})

const damageSchema = z.object({
  code: z.enum(['damaged-object', 'missing-object', 'damaged-step', 'missing-step', 'damaged-database']),
  message: z.string(),
  /** The object's hash, where the damage is in one. */
  object: z.string().nullable(),
  /** The steps that cannot be read whole because of it. */
  steps: z.array(z.object({ id: stepIdSchema, run: runIdSchema, name: z.string() })),
})

const verificationSchema = z.object({
  ok: z.boolean(),
  objects: z.number(),
  steps: z.number(),
  /** Objects that were stored again from a project's folder. */
  repaired: z.number(),
  damage: z.array(damageSchema),
})

const collectionSchema = diskUseSchema.extend({ objects: z.number(), freedBytes: z.number() })

export const upkeepRoutes = {
  'GET /storage': { summary: 'Tell how much disk the data folder takes', response: diskUseSchema },
  'GET /storage/runs': {
    summary: 'Tell how much disk each run keeps beside the store, the largest first',
    response: z.array(runDiskUseSchema),
  },
  'POST /storage/runs/:run/trim': {
    summary: "Drop the ignored files of a run's steps, but for its start and the last step of each branch",
    response: z.object({ freedBytes: z.number() }),
  },
  'POST /storage/verify': {
    summary: 'Check every checksum',
    /** `repair` drops damaged objects, and reads the projects again in case they still hold those files. */
    body: z.strictObject({ repair: z.boolean().optional() }),
    response: verificationSchema,
  },
  'POST /storage/collect': { summary: 'Free what no run needs any more', response: collectionSchema },
  'POST /storage/backup': {
    summary: 'Copy the store to a new file',
    body: z.strictObject({ file: z.string() }),
    response: z.object({ file: z.string(), bytes: z.number() }),
  },
} satisfies RouteTable

export type DiskUse = z.infer<typeof diskUseSchema>
export type RunDiskUse = z.infer<typeof runDiskUseSchema>
export type Damage = z.infer<typeof damageSchema>
export type Verification = z.infer<typeof verificationSchema>
export type Collection = z.infer<typeof collectionSchema>
