import type { mcpRoutes } from '@anabranch/core/api'
import { resolveFolder } from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const mcpHandlers: Handlers<typeof mcpRoutes> = {
  'GET /mcp': async ({ agent, environment, query }) =>
    agent.mcp.describe(await resolveFolder(query.project, environment)),
  'POST /mcp/approve': async ({ agent, environment, body }) =>
    agent.mcp.approve(await resolveFolder(body.project, environment), body.digest),
  'POST /mcp/revoke': async ({ agent, environment, body }) =>
    agent.mcp.revoke(await resolveFolder(body.project, environment)),
}
