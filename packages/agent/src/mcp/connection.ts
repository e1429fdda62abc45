import { AnabranchError, type Environment, formatDuration, systemCode, VERSION } from '@anabranch/core'
import type { ProjectMount } from '@anabranch/workspace'
import type { CallToolResult, Client, Tool, Transport } from '@modelcontextprotocol/client'
import * as z from 'zod'
import { expand } from './config.ts'
import { offersTool, type Server } from './entry.ts'

const toolSchema = z.object({
  name: z.string().min(1),
  title: z.string().nullish(),
  description: z.string().nullish(),
  inputSchema: z.looseObject({ type: z.literal('object').optional() }).default({}),
  annotations: z.object({ readOnlyHint: z.unknown().optional() }).nullish(),
})

export type ServerTool = z.infer<typeof toolSchema>

export interface McpConnection {
  readonly tools: readonly ServerTool[]
  /** The names of tools that the server describes wrongly. */
  readonly malformed: readonly string[]
  isOpen(): boolean
  /** A failure other than the server's own answer closes the connection. */
  call(tool: ServerTool, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>
  close(): Promise<void>
}

const MAX_REASON = 1500
/** Turns the client's timeout off, since our own gives a better error. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 }

function failure({ name }: Server, what: string, error: unknown, hint: string) {
  const { message, cause } = error as Error
  const why = [message, systemCode(cause)].filter(Boolean).join(', ').slice(0, MAX_REASON)
  return new AnabranchError(
    'mcp-server-failed',
    `The MCP server "${name}" ${what}: ${why.replace(/\.$/, '')}.`,
    { hint },
  )
}

const pageSchema = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() })

/** The client's own `listTools` refuses the whole list for one malformed tool. */
async function listTools(client: Client, server: Server) {
  const tools: ServerTool[] = []
  const malformed: string[] = []
  const cursors = new Set<string | undefined>()
  for (let cursor: string | undefined; client.getServerCapabilities()?.tools && !cursors.has(cursor); ) {
    cursors.add(cursor)
    const page = await client.request({ method: 'tools/list', params: { cursor } }, pageSchema, NO_TIMEOUT)
    for (const listed of page.tools) {
      const { data } = toolSchema.safeParse(listed)
      if (!data) malformed.push(String(Object(listed).name))
      else if (offersTool(server, data.name)) tools.push(data)
    }
    cursor = page.nextCursor || undefined
  }
  return { tools, malformed }
}

/** Starts or reaches a server, and lists its tools. It ends with the `mount` of a branch's files, and ends that too. */
export async function connect(
  configured: Server,
  project: string,
  environment: Environment,
  signal: AbortSignal,
  mount?: ProjectMount | null,
): Promise<McpConnection> {
  // Most runs have no server, and should not wait for the client to load.
  const [{ Client, ProtocolError }, { httpTransport, processTransport }] = await Promise.all([
    import('@modelcontextprotocol/client'),
    import('./transports.ts'),
  ])
  // An older server may never answer the question of which protocol it speaks.
  const probeMs = Math.ceil(configured.startupTimeout / 3)
  const mode = configured.type === 'sse' ? 'legacy' : 'auto'
  const probe = configured.type === 'stdio' ? { timeoutMs: probeMs } : {}
  const client = new Client({ name: 'anabranch', version: VERSION }, { versionNegotiation: { mode, probe } })
  const ended = new AbortController()
  let transport: Transport | undefined

  async function close(why = 'it was shut down') {
    ended.abort(new Error(why))
    await transport?.close()
    await mount?.kill()
  }
  mount?.exited.then(() => close("the branch's files were put away"))

  async function within<T>(milliseconds: number, stop: AbortSignal, work: () => Promise<T>): Promise<T> {
    const finished = new AbortController()
    const timer = setTimeout(
      () => close(`it gave no answer in ${formatDuration(milliseconds)}`),
      milliseconds,
    )
    try {
      if (stop.aborted) await close('it was stopped')
      ended.signal.throwIfAborted()
      stop.addEventListener('abort', () => close('it was stopped'), finished)
      const broken = new Promise<never>((_, reject) =>
        ended.signal.addEventListener('abort', () => reject(ended.signal.reason), finished),
      )
      return await Promise.race([broken, work()])
    } finally {
      clearTimeout(timer)
      finished.abort()
    }
  }

  async function call({ name, inputSchema }: ServerTool, input: Record<string, unknown>, stop: AbortSignal) {
    // Without an output schema, a result that strays from it still reaches the model.
    const toolDefinition = { name, inputSchema } as Tool
    try {
      return await within(configured.timeout, stop, () =>
        client.callTool({ name, arguments: input }, { ...NO_TIMEOUT, toolDefinition }),
      )
    } catch (error) {
      if (error instanceof ProtocolError)
        throw failure(configured, 'answered with an error', error, 'Check the input.')
      await close()
      const hint = 'The call may have had its effects, and was not made again. Another call connects afresh.'
      throw failure(configured, 'failed', error, hint)
    }
  }

  try {
    const listed = await within(configured.startupTimeout + (probe.timeoutMs ?? 0), signal, async () => {
      const server = expand(configured, project, environment)
      transport =
        server.type === 'stdio'
          ? processTransport(server, { folder: project, shell: environment.shell, mount }, close)
          : httpTransport(server, close)
      await client.connect(transport, NO_TIMEOUT)
      return listTools(client, configured)
    })
    return { ...listed, call, close, isOpen: () => !ended.signal.aborted }
  } catch (error) {
    await close()
    throw failure(configured, 'did not start', error, 'Its tools cannot be used until that is mended.')
  }
}
