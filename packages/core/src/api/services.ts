import * as z from 'zod'
import { branchIdSchema } from '../schemas/ids.ts'
import type { RouteTable } from './route.ts'

const serviceSchema = z.object({
  name: z.string(),
  command: z.string(),
  /** `idle`: the branch's checkout has closed, and it starts again when the branch next needs it. */
  status: z.enum(['running', 'idle', 'exited', 'stopped']),
  /** In the branch's own network, where it has one. */
  ports: z.array(z.number()),
  exitCode: z.number().nullable(),
  startedAt: z.number().nullable(),
})

const serviceLogSchema = z.object({
  text: z.string(),
  /** Pass it as `after` to get what follows. */
  cursor: z.number(),
  /** How many characters before `text` were not kept. */
  skipped: z.number(),
})

const refusedHostSchema = z.object({ branch: branchIdSchema, host: z.string(), at: z.number() })

export const serviceRoutes = {
  'GET /runs/:run/refused-hosts': {
    summary: 'List the host that each branch was last refused, since the server started',
    response: z.array(refusedHostSchema),
  },
  'GET /branches/:branch/services': {
    summary: "List a branch's services. It starts none",
    response: z.array(serviceSchema),
  },
  'GET /branches/:branch/services/:service/log': {
    summary: "Get the end of a service's output since it last started",
    query: z.object({ after: z.coerce.number().int().min(0).optional() }),
    response: serviceLogSchema,
  },
  'POST /branches/:branch/services/:service/stop': {
    summary: 'Stop a service, and record a step that tells the agent',
    response: z.array(serviceSchema),
  },
} satisfies RouteTable

export type Service = z.infer<typeof serviceSchema>
export type ServiceLog = z.infer<typeof serviceLogSchema>
export type RefusedHost = z.infer<typeof refusedHostSchema>
