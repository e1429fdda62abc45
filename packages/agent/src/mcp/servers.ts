import {
  AnabranchError,
  MCP_FILE,
  type McpConfig,
  type McpServerInfo,
  toAnabranchError,
} from '@anabranch/core'
import { forgetAllowedTools } from '@anabranch/graph'
import type { Store } from '@anabranch/store'
import { type Config, readConfig, type Server } from './config.ts'
import { createConnectionPool } from './pool.ts'

const keyOf = (project: string) => `mcp-approved:${project}`

const quoted = (word: string) => (/^[\w@%+=:,./${}-]+$/.test(word) ? word : JSON.stringify(word))

function describeServer(server: Server): McpServerInfo {
  const { name } = server
  if (server.type === 'stdio') {
    const given = Object.entries(server.env).map((pair) => pair.map(quoted).join('='))
    return { name, transport: 'stdio', target: [server.command, ...server.args].map(quoted).join(' '), given }
  }
  const given = Object.entries(server.headers).map((pair) => pair.join(': '))
  return { name, transport: server.type === 'sse' ? 'sse' : 'http', target: server.url, given }
}

export type Mcp = ReturnType<typeof createMcp>

/** Which projects' servers the user has approved, and the connections to them. */
export function createMcp(store: Pick<Store, 'preferences' | 'transaction'>) {
  const pool = createConnectionPool()

  const isApproved = (project: string, { digest }: Config) =>
    store.preferences.get<string | null>(keyOf(project)) === digest

  /** The only way to a server that may be started. */
  async function approvedServers(project: string | null): Promise<Server[]> {
    const config = project === null ? null : await readConfig(project)
    if (project === null || !config) return []
    if (isApproved(project, config)) return config.servers
    throw new AnabranchError(
      'mcp-not-approved',
      `${MCP_FILE} is not approved as it now stands, so no MCP server was started.`,
      {
        hint: 'It can be approved on the start screen, or with `anabranch mcp`.',
        kind: 'forbidden',
      },
    )
  }

  async function describe(project: string): Promise<McpConfig> {
    const nothing = { project, digest: null, servers: [], problem: null }
    try {
      const config = await readConfig(project)
      if (!config) return { ...nothing, state: 'none' }
      const state = isApproved(project, config) ? 'approved' : 'unapproved'
      return { ...nothing, state, digest: config.digest, servers: config.servers.map(describeServer) }
    } catch (error) {
      return { ...nothing, state: 'invalid', problem: toAnabranchError(error).toJSON() }
    }
  }

  /** `digest` is that of what the user saw, so a file that changed meanwhile is not approved unread. */
  async function approve(project: string, digest: string): Promise<McpConfig> {
    const config = await readConfig(project)
    if (config?.digest !== digest) {
      throw new AnabranchError(
        'mcp-config-changed',
        `${MCP_FILE} is not the configuration that you approved.`,
        {
          hint: 'Look at it again, and approve what it says now.',
          kind: 'conflict',
        },
      )
    }
    if (!isApproved(project, config)) await setApproval(project, digest)
    return describe(project)
  }

  async function revoke(project: string): Promise<McpConfig> {
    await setApproval(project, null)
    return describe(project)
  }

  async function setApproval(project: string, digest: string | null) {
    store.transaction(() => {
      store.preferences.set(keyOf(project), digest)
      forgetAllowedTools(store.preferences, project)
    })
    await pool.close((held) => held.project === project)
  }

  return { pool, approvedServers, describe, approve, revoke }
}
