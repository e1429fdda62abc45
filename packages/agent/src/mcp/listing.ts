import { textBlock } from '@anabranch/conversation'
import {
  AnabranchError,
  type Environment,
  formatBytes,
  headline,
  type Notice,
  type ToolDefinition,
} from '@anabranch/core'
import { connect, type ServerTool } from './connection.ts'
import type { Server } from './entry.ts'
import { adaptSchema } from './input-schema.ts'
import { toolNameOf } from './names.ts'
import type { Mcp } from './servers.ts'

/** Every request of the run carries the list. */
const MAX_LIST_BYTES = 300_000

interface ToolListing {
  tools: ToolDefinition[]
  notices: Notice[]
}

const definitionOf = (
  server: Server,
  { name, description, title, inputSchema }: ServerTool,
): ToolDefinition => ({
  name: toolNameOf(server.name, name),
  description: textBlock(description || title || name).text,
  input_schema: adaptSchema(inputSchema).schema,
})

const sizeOf = (tool: ToolDefinition) => Buffer.byteLength(JSON.stringify(tool))

function asNotice(error: unknown): ToolListing {
  if (!(error instanceof AnabranchError)) throw error
  return { tools: [], notices: [{ code: error.code, message: `${error.message} ${error.hint}` }] }
}

/** The tools that a new run gets, by name. If a server fails, only its own tools are missing. */
export async function listMcpTools(
  mcp: Mcp,
  project: string | null,
  environment: Environment,
  signal: AbortSignal,
): Promise<ToolListing> {
  async function listOne(server: Server, folder: string): Promise<ToolListing> {
    const connection = await connect(server, folder, environment, signal)
    await connection.close()
    const all = connection.tools
      .map((tool) => definitionOf(server, tool))
      .sort((a, b) => sizeOf(a) - sizeOf(b))
    let bytes = 0
    const tools = all.filter((tool) => {
      bytes += sizeOf(tool)
      return bytes <= MAX_LIST_BYTES
    })
    const leftOut = (names: readonly string[], why: string) =>
      names.length === 0
        ? []
        : {
            code: 'mcp-tool-left-out',
            message: `The MCP server "${server.name}" ${why}, so these were left out: ${headline(names.join(', '), 1000)}.`,
          }
    const notices = [
      leftOut(connection.malformed, 'describes some tools wrongly'),
      leftOut(
        all.slice(tools.length).map(({ name }) => name),
        `describes its tools in more than ${formatBytes(MAX_LIST_BYTES)}`,
      ),
    ]
    return { tools, notices: notices.flat() }
  }

  if (project === null) return { tools: [], notices: [] }
  const listings = await mcp.approvedConfig(project).then(
    ({ servers, notices }) =>
      Promise.all([
        { tools: [], notices },
        ...servers.map((server) => listOne(server, project).catch(asNotice)),
      ]),
    (error) => [asNotice(error)],
  )
  const byName = new Map(listings.flatMap(({ tools }) => tools).map((tool) => [tool.name, tool]))
  return {
    tools: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    notices: listings.flatMap(({ notices }) => notices),
  }
}
