import * as z from 'zod'
import { errorBodySchema, noticeSchema } from '../schemas/outcomes.ts'
import type { RouteTable } from './route.ts'

/** As the file has it: variables are named, and never filled in. */
const mcpServerSchema = z.object({
  name: z.string(),
  transport: z.enum(['stdio', 'http', 'sse']),
  /** The command line, or the address. */
  target: z.string(),
  /** The variables or the headers that it gets, one to a line. */
  given: z.array(z.string()),
})

const mcpConfigSchema = z.object({
  project: z.string(),
  state: z.enum(['none', 'invalid', 'unapproved', 'approved']),
  /** Names this exact configuration. Null where there is none to approve. */
  digest: z.string().nullable(),
  servers: z.array(mcpServerSchema),
  problem: errorBodySchema.nullable(),
  /** Entries and keys that have no effect. */
  notices: z.array(noticeSchema).optional(),
})

const projectShape = { project: z.string() }

export const mcpRoutes = {
  'GET /mcp': {
    summary: "List the MCP servers in a project's .mcp.json. Starts nothing",
    query: z.object(projectShape),
    response: mcpConfigSchema,
  },
  'POST /mcp/approve': {
    summary: 'Let runs start the servers of the configuration that has this digest',
    body: z.strictObject({ ...projectShape, digest: z.string() }),
    response: mcpConfigSchema,
  },
  'POST /mcp/revoke': {
    summary: "Withdraw the approval of a project's MCP servers, and stop them",
    body: z.strictObject(projectShape),
    response: mcpConfigSchema,
  },
} satisfies RouteTable

export type McpServerInfo = z.infer<typeof mcpServerSchema>
export type McpConfig = z.infer<typeof mcpConfigSchema>
