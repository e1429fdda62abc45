import type { mcpRoutes } from '@anabranch/core/api'
import { resolveFolder } from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const mcpHandlers: Handlers<typeof mcpRoutes> = {
  'GET /mcp': async ({ agent, kernel, query }) =>
    agent.mcp.describe(await resolveFolder(query.project, kernel.environment)),
  'POST /mcp/approve': async ({ agent, kernel, body }) =>
    agent.mcp.approve(await resolveFolder(body.project, kernel.environment), body.digest),
  'POST /mcp/revoke': async ({ agent, kernel, body }) =>
    agent.mcp.revoke(await resolveFolder(body.project, kernel.environment)),
}
