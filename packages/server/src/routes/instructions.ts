import type { instructionRoutes } from '@anabranch/core/api'
import { resolveFolder } from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const instructionHandlers: Handlers<typeof instructionRoutes> = {
  'GET /instructions': async ({ agent, environment, query }) =>
    agent.setups.describe(await resolveFolder(query.project, environment), environment),
  'POST /instructions/allow': async ({ agent, environment, body }) => {
    const project = await resolveFolder(body.project, environment)
    agent.setups.allow(project, body.paths)
    return agent.setups.describe(project, environment)
  },
  'POST /instructions/revoke': async ({ agent, environment, body }) => {
    const project = await resolveFolder(body.project, environment)
    agent.setups.revoke(project)
    return agent.setups.describe(project, environment)
  },
}
