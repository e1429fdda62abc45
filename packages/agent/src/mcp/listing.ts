import {
  AnabranchError,
  type Environment,
  formatBytes,
  type Notice,
  type ToolDefinition,
} from '@anabranch/core'
import { textBlock } from '@anabranch/graph'
import type { Tool } from '@modelcontextprotocol/client'
import type { Server } from './config.ts'
import { connect } from './connection.ts'
import { toolNameOf } from './names.ts'
import type { Mcp } from './servers.ts'

/** Every request of the run carries the list. */
const MAX_LIST_BYTES = 300_000

interface Listing {
  tools: ToolDefinition[]
  notices: Notice[]
}

function definitionOf(server: Server, { name, description, title, inputSchema }: Tool): ToolDefinition {
  // The Messages API refuses these at the top of a schema. The server still checks its input.
  const { oneOf: _oneOf, anyOf: _anyOf, allOf: _allOf, ...input_schema } = inputSchema
  return {
    name: toolNameOf(server.name, name),
    description: textBlock(description || title || name).text,
    input_schema,
  }
}

function asNotice(error: unknown): Listing {
  if (!(error instanceof AnabranchError)) throw error
  return { tools: [], notices: [{ code: error.code, message: `${error.message} ${error.hint}` }] }
}

/** The tools that a new run gets, by name. A server that fails costs the run only its own. */
export async function listMcpTools(
  mcp: Mcp,
  project: string | null,
  environment: Environment,
  signal: AbortSignal,
): Promise<Listing> {
  async function listOne(server: Server, folder: string): Promise<Listing> {
    const connection = await connect(server, folder, environment, signal)
    await connection.close()
    const tools = connection.tools.map((tool) => definitionOf(server, tool))
    if (Buffer.byteLength(JSON.stringify(tools)) <= MAX_LIST_BYTES) return { tools, notices: [] }
    const message = `The MCP server "${server.name}" describes its tools in more than ${formatBytes(MAX_LIST_BYTES)}.`
    throw new AnabranchError('mcp-server-failed', message, {
      hint: 'They were left out. Have it offer fewer.',
    })
  }

  if (project === null) return { tools: [], notices: [] }
  const listings = await mcp.approvedServers(project).then(
    (servers) => Promise.all(servers.map((server) => listOne(server, project).catch(asNotice))),
    (error) => [asNotice(error)],
  )
  const byName = new Map(listings.flatMap(({ tools }) => tools).map((tool) => [tool.name, tool]))
  return {
    tools: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    notices: listings.flatMap(({ notices }) => notices),
  }
}
