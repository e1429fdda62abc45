import type { terminalRoutes } from '@anabranch/core/api'
import { resolveRun } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const terminalHandlers: Handlers<typeof terminalRoutes> = {
  'POST /steps/:step/terminals': ({ terminals, params, body }) => terminals.open(params.step, body),
  'GET /runs/:run/terminals': ({ terminals, records, params }) =>
    terminals.list(resolveRun(records, params.run).id),
  'DELETE /terminals/:terminal': ({ terminals, params }) => terminals.end(params.terminal),
}
