import type { mcpRoutes } from '@anabranch/core/api'
import { approveMcp, describeMcp, resolveFolder, revokeMcp } from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const mcpHandlers: Handlers<typeof mcpRoutes> = {
  'GET /mcp': async ({ engine, query }) =>
    describeMcp(engine, await resolveFolder(query.project, engine.environment)),
  'POST /mcp/approve': async ({ engine, body }) =>
    approveMcp(engine, await resolveFolder(body.project, engine.environment), body.digest),
  'POST /mcp/revoke': async ({ engine, body }) =>
    revokeMcp(engine, await resolveFolder(body.project, engine.environment)),
}
