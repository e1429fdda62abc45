import { AnabranchError, MCP_FILE, type McpConfig } from '@anabranch/core'
import type { Command } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { printResult } from '../terminal/output.ts'

function describe({ state, digest, servers, notices = [] }: McpConfig): string {
  if (state === 'none') return `This folder has no MCP servers. They go in ${MCP_FILE}.`
  const lines = servers.flatMap(({ name, transport, target, given }) => [
    `${name} (${transport})`,
    ...[target, ...given].map((line) => `    ${line}`),
  ])
  const advice =
    state === 'approved'
      ? 'Approved. New runs get their tools.'
      : `Not approved. They would run with your rights, outside any sandbox. To allow that:\n    anabranch mcp --approve ${digest}`
  return [...lines, ...notices.map(({ message }) => message), '', advice].join('\n')
}

export function addMcpCommands(program: Command) {
  program
    .command('mcp')
    .description(`list the MCP servers in this folder's ${MCP_FILE}, or approve them`)
    .option('--approve <digest>', 'approve the configuration that the list showed with this digest')
    .option('--revoke', 'withdraw the approval, and stop the servers')
    .action(async ({ approve: digest, revoke }: { approve?: string; revoke?: boolean }) => {
      const { client, environment } = await currentConnection()
      const project = environment.folder ?? process.cwd()
      if (revoke) await client.call('POST /mcp/revoke', { body: { project } })
      else if (digest !== undefined) await client.call('POST /mcp/approve', { body: { project, digest } })
      const config = await client.call('GET /mcp', { query: { project } })
      if (config.problem)
        throw new AnabranchError(config.problem.code, config.problem.message, config.problem)
      printResult(config, describe)
    })
}
