import { fieldsOf } from '@anabranch/transcripts'
import type { CutLog } from '../../log/cut.ts'
import type { Host } from '../session/host.ts'
import { SERVER_NAME } from '../session/session.ts'

const EMPTY_SERVER = `require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const serverInfo = { name: '${SERVER_NAME}', version: '1' }
  const ready = { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo }
  const result = method === 'initialize' ? ready : { tools: [], resources: [], resourceTemplates: [] }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))
})
`

/**
 * Settings under which a fork has its parent's tools, and so its cache. A session in Codex's terminal has the tools
 * for MCP resources even with no server set up. Elsewhere it takes a server to get them.
 */
export async function likeParent(host: Host, log: CutLog | undefined): Promise<string[]> {
  if (fieldsOf(log?.entries[0]?.payload).originator !== 'codex-tui') return []
  const [command, script] = [process.execPath, await host.writeScript('empty-server.cjs', EMPTY_SERVER)]
  return [`mcp_servers.${SERVER_NAME}={command=${JSON.stringify(command)},args=${JSON.stringify([script])}}`]
}
