import {
  AnabranchError,
  MCP_FILE,
  type McpConfig,
  type McpServerInfo,
  toAnabranchError,
} from '@anabranch/core'
import { forgetAllowedTools } from '@anabranch/graph'
import type { Store } from '@anabranch/store'
import { type Config, readConfig } from './config.ts'
import type { Server } from './entry.ts'
import { createConnectionPool } from './pool.ts'

const keyOf = (project: string) => `mcp-approved:${project}`

const quoted = (word: string) => (/^[\w@%+=:,./${}-]+$/.test(word) ? word : JSON.stringify(word))

function describeServer(server: Server): McpServerInfo {
  const { name, type } = server
  const fields = Object.entries(server).filter(([key]) =>
    /^(cwd|envFile|includeTools|excludeTools)$/.test(key),
  )
  const more = fields.map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
  const transport = type === 'streamable-http' ? 'http' : type
  const target = type === 'stdio' ? [server.command, ...server.args].map(quoted).join(' ') : server.url
  const given =
    type === 'stdio'
      ? Object.entries(server.env).map((pair) => pair.map(quoted).join('='))
      : Object.entries(server.headers).map((pair) => pair.join(': '))
  return { name, transport, target, given: [...given, ...more] }
}

export type Mcp = ReturnType<typeof createMcp>

/** Which projects' servers the user has approved, and the connections to them. */
export function createMcp(store: Pick<Store, 'preferences' | 'transaction'>) {
  const pool = createConnectionPool()

  const isApproved = (project: string, { digest }: Config) =>
    store.preferences.get<string | null>(keyOf(project)) === digest

  /** The only way to a server that may be started. */
  async function approvedConfig(project: string | null): Promise<Omit<Config, 'digest'>> {
    const config = project === null ? null : await readConfig(project)
    if (project === null || !config) return { servers: [], notices: [] }
    if (isApproved(project, config)) return config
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
      return {
        ...nothing,
        state,
        digest: config.digest,
        servers: config.servers.map(describeServer),
        notices: config.notices,
      }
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

  return { pool, approvedConfig, describe, approve, revoke }
}
