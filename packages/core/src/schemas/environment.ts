import * as z from 'zod'

const endpointSchema = z.object({
  baseUrl: z.string().optional(),
  apiKey: z.string().optional(),
  /** One `Name: value` a line. */
  headers: z.string().optional(),
})

/** A caller's own folder, shell variables and keys. The server keeps it in memory only. */
export const environmentSchema = z.object({
  folder: z.string().nullable().default(null),
  shell: z.record(z.string(), z.string()).default({}),
  /** The variables that the folder's .mcp.json names. Left out, they are the server's own. */
  mcp: z.record(z.string(), z.string()).optional(),
  /** The values for the option `env`. Left out, they are the server's own. */
  variables: z.record(z.string(), z.string().regex(/^[^\0]*$/)).optional(),
  /** The variables of Claude Code and Codex. Only those programs get them, and no command does. */
  agents: z.record(z.string(), z.string()).optional(),
  anthropic: endpointSchema.default({}),
  openai: endpointSchema.default({}),
  /** For requests to models: HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
  proxy: z.object({ http: z.string(), https: z.string(), bypass: z.string() }).partial().optional(),
})

export type Environment = z.infer<typeof environmentSchema>
