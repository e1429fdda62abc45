import * as z from 'zod'

const textSchema = z.union([z.string(), z.number(), z.boolean()]).transform(String)
const textsSchema = z.record(z.string(), textSchema).default({})
const waitSchema = z.coerce.number().int().min(1).max(3_600_000)

// An approval is of the digest of these fields, so a new one must be optional and come last.
const commonShape = {
  timeout: waitSchema.default(120_000),
  startupTimeout: waitSchema.default(30_000),
  includeTools: z.array(z.string()).optional(),
  excludeTools: z.array(z.string()).optional(),
}

const serverSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('stdio'),
    command: z.string().min(1),
    args: z.array(textSchema).default([]),
    env: textsSchema,
    ...commonShape,
    cwd: z.string().min(1).optional(),
    envFile: z.string().min(1).optional(),
  }),
  z.object({
    type: z.enum(['http', 'streamable-http', 'sse']),
    url: z.string().min(1),
    headers: textsSchema,
    ...commonShape,
  }),
])

export type Server = z.infer<typeof serverSchema> & { name: string }

/** What other clients call the same fields. */
const ALIASES = new Map(
  Object.entries({
    transport: 'type',
    transportType: 'type',
    serverUrl: 'url',
    httpUrl: 'url',
    environment: 'env',
    http_headers: 'headers',
    tools: 'includeTools',
    enabledTools: 'includeTools',
    enabled_tools: 'includeTools',
    disabledTools: 'excludeTools',
    disabled_tools: 'excludeTools',
    startup_timeout_sec: 'startupTimeout',
    tool_timeout_sec: 'timeout',
  }),
)
const TYPE_ALIASES = new Map(
  Object.entries({ local: 'stdio', remote: 'http', streamableHttp: 'http', streamable_http: 'http' }),
)

/** Keys that need nothing of us. Every tool is always loaded. */
const HARMLESS = /^(disabled|enabled|description|alwaysLoad|[$_]?comment)$/

const isEmpty = (value: unknown) => !value || (typeof value === 'object' && Object.keys(value).length === 0)

/** Cline and Roo Code, whose keys these are, count `timeout` in seconds. */
const CLINE_KEYS = ['autoApprove', 'alwaysAllow', 'transportType']

const isInSeconds = (entry: object, key: string, value: unknown) =>
  key.endsWith('_sec') ||
  (key === 'timeout' && Number(value) <= 3600 && CLINE_KEYS.some((own) => own in entry))

/** One entry of the file. `ignored` are the keys that have no effect here. */
export function parseEntry(
  name: string,
  entry: unknown,
): { server: Server; ignored: string[] } | { fault: string } | 'disabled' {
  if (typeof entry !== 'object' || entry === null) return { fault: `mcpServers.${name}: it is not an object` }
  const fields: Record<string, unknown> = Object.fromEntries(
    Object.entries(entry)
      .filter(([, value]) => value !== null)
      .map(([key, value]) => [
        ALIASES.get(key) ?? key,
        isInSeconds(entry, key, value) ? Math.round(Number(value) * 1000) : value,
      ]),
  )
  if (String(fields.disabled) === 'true' || String(fields.enabled) === 'false') return 'disabled'
  const type = TYPE_ALIASES.get(String(fields.type)) ?? fields.type ?? ('url' in fields ? 'http' : 'stdio')
  // OpenCode lists the program and its arguments together.
  const [command, ...args] = [fields.command].flat()
  const { data, error } = serverSchema.safeParse({ args, ...fields, command, type })
  if (!data)
    return {
      fault: error.issues
        .map(({ path, message }) => `${['mcpServers', name, ...path].join('.')}: ${message}`)
        .join('; '),
    }
  const ignored = Object.entries(entry)
    .filter(
      ([key, value]) =>
        !Object.hasOwn(data, ALIASES.get(key) ?? key) && !HARMLESS.test(key) && !isEmpty(value),
    )
    .map(([key]) => key)
  return { server: { name, ...data }, ignored }
}

export const offersTool = ({ includeTools = ['*'], excludeTools = [] }: Server, tool: string) =>
  (includeTools.includes('*') || includeTools.includes(tool)) && !excludeTools.includes(tool)
