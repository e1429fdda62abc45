import { AnabranchError, type Environment, formatDuration, systemCode, VERSION } from '@anabranch/core'
import type { CallToolResult, Tool, Transport } from '@modelcontextprotocol/client'
import { expand, type Server } from './config.ts'

export interface Connection {
  readonly tools: readonly Tool[]
  isOpen(): boolean
  /** A failure other than the server's own answer closes the connection. */
  call(tool: string, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>
  close(): Promise<void>
}

const MAX_REASON = 1500
/** Our own deadline comes first, since it can say what happened. */
const UNHURRIED = { timeout: 2 ** 31 - 1 }

function failure({ name }: Server, what: string, error: unknown, hint: string) {
  const { message, cause } = error as Error
  const why = [message, systemCode(cause)].filter(Boolean).join(', ').slice(0, MAX_REASON)
  return new AnabranchError(
    'mcp-server-failed',
    `The MCP server "${name}" ${what}: ${why.replace(/\.$/, '')}.`,
    { hint },
  )
}

/** Starts or reaches a server, and lists its tools. */
export async function connect(
  configured: Server,
  project: string,
  environment: Environment,
  signal: AbortSignal,
): Promise<Connection> {
  // Most runs have no server, and should not wait for the client to load.
  const [{ Client, ProtocolError }, { httpTransport, processTransport }] = await Promise.all([
    import('@modelcontextprotocol/client'),
    import('./transports.ts'),
  ])
  const client = new Client({ name: 'anabranch', version: VERSION })
  const ended = new AbortController()
  let transport: Transport | undefined

  async function close(why = 'it was shut down') {
    ended.abort(new Error(why))
    await transport?.close()
  }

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

  async function call(name: string, input: Record<string, unknown>, stop: AbortSignal) {
    try {
      return await within(configured.timeout, stop, () =>
        client.callTool({ name, arguments: input }, UNHURRIED),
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
    const { tools } = await within(configured.startupTimeout, signal, async () => {
      const server = expand(configured, environment)
      transport =
        server.type === 'stdio'
          ? processTransport(server, { folder: project, shell: environment.shell }, close)
          : httpTransport(server, close)
      await client.connect(transport, UNHURRIED)
      return client.listTools(undefined, UNHURRIED)
    })
    return { tools, call, close, isOpen: () => !ended.signal.aborted }
  } catch (error) {
    await close()
    throw failure(configured, 'did not start', error, 'Its tools cannot be used until that is mended.')
  }
}
