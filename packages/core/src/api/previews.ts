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
  /** Starts the command again when tracked files change, for a server that does not watch them. */
  restart: z.boolean().default(false),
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
  /** The service that it shows: one that the branch started, or `preview` for the dev command. */
  service: z.string().nullable(),
  /** How often its server has come to listen. A page loaded under a lower count is out of date. */
  generation: z.number(),
  /** How often the files changed while no page was listening for hot reloads. Load the page again when it grows. */
  reloads: z.number(),
  /** The end of the service's output. */
  log: z.string(),
  error: errorBodySchema.nullable(),
})

export const previewRoutes = {
  'GET /runs/:run/dev-command': {
    summary: "Get the dev command of a run's project, and whether it would run in a sandbox",
    response: z.object({
      saved: devCommandSchema.nullable(),
      /** The command that runs the project's `dev` script. */
      suggested: z.string().nullable(),
      sandboxed: z.boolean(),
    }),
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
    summary: "Show a branch's own web server, or else start or restart the dev command in its checkout",
    body: startPreviewSchema,
    response: previewSchema,
  },
  'GET /branches/:branch/preview': {
    summary: "Get a branch's preview, which counts as using it",
    response: previewSchema,
  },
  'DELETE /branches/:branch/preview': { summary: "Stop a branch's preview", response: previewSchema },
  'POST /steps/:step/preview': {
    summary: 'Show the app as one step had it, in a checkout that is thrown away',
    body: startPreviewSchema,
    response: previewSchema,
  },
  'GET /steps/:step/preview': {
    summary: "Get a step's preview, which counts as using it",
    response: previewSchema,
  },
  'DELETE /steps/:step/preview': { summary: "Stop a step's preview", response: previewSchema },
  'POST /steps/:step/site': {
    summary: "Serve a step's recorded files on another origin. A file's path goes after the address",
    response: z.object({ url: z.string() }),
  },
} satisfies RouteTable

export type DevCommand = z.infer<typeof devCommandSchema>
export type StartPreview = z.infer<typeof startPreviewSchema>
export type Preview = z.infer<typeof previewSchema>
