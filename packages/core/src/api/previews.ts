import * as z from 'zod'
import { branchIdSchema, stepIdSchema } from '../schemas/ids.ts'
import { errorBodySchema } from '../schemas/outcomes.ts'
import { callerShape, okSchema } from './inputs.ts'
import type { RouteTable } from './route.ts'

const devCommandSchema = z.strictObject({
  command: z
    .string()
    .trim()
    .min(1)
    .max(10_000)
    .regex(/^[^\0]*$/, 'A command cannot hold a NUL character'),
  /** Lets a sandboxed command use this machine's network. It must then listen on `PORT`. */
  network: z.boolean().default(false),
  /** The port to show, in a sandbox's own network. Null is 3000 if the app listens there, or else its lowest. */
  port: z.int().min(1).max(65_535).nullable().default(null),
  /** How long the command may take to listen. */
  waitSeconds: z.int().min(1).max(3600).default(60),
})

const startPreviewSchema = z.strictObject({
  /** Agrees to run the branch's code, now and as it changes, where there is no sandbox. */
  withoutSandbox: z.boolean().optional(),
  ...callerShape,
})

const previewSchema = z.object({
  branch: branchIdSchema,
  status: z.enum(['stopped', 'starting', 'ready', 'failed']),
  /** Stays the same until the preview stops. */
  url: z.string().nullable(),
  /** The step whose files it runs on. */
  step: stepIdSchema.nullable(),
  /** How often the command has come to listen. A page loaded under a lower count is out of date. */
  generation: z.number(),
  /** The end of the command's output. */
  log: z.string(),
  error: errorBodySchema.nullable(),
})

export const previewRoutes = {
  'GET /runs/:run/dev-command': {
    summary: "Get the dev command of a run's project, and whether it would run in a sandbox",
    response: z.object({ saved: devCommandSchema.nullable(), sandboxed: z.boolean() }),
  },
  'PUT /runs/:run/dev-command': {
    summary: "Save the dev command of a run's project. Its previews restart",
    body: devCommandSchema,
    response: devCommandSchema,
  },
  'DELETE /runs/:run/dev-command': {
    summary: "Forget the dev command of a run's project. Its previews stop",
    response: okSchema,
  },
  'POST /branches/:branch/preview': {
    summary: "Start or restart the dev command on a branch's files, and follow the branch",
    body: startPreviewSchema,
    response: previewSchema,
  },
  'GET /branches/:branch/preview': {
    summary: "Get a branch's preview, which counts as using it",
    response: previewSchema,
  },
  'DELETE /branches/:branch/preview': { summary: "Stop a branch's preview", response: previewSchema },
  'POST /steps/:step/site': {
    summary: "Serve a step's recorded files on another origin. A file's path goes after the address",
    response: z.object({ url: z.string() }),
  },
} satisfies RouteTable

export type DevCommand = z.infer<typeof devCommandSchema>
export type StartPreview = z.infer<typeof startPreviewSchema>
export type Preview = z.infer<typeof previewSchema>
