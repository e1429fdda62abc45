import type { serviceRoutes } from '@anabranch/core/api'
import { resolveBranch, resolveRun } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const serviceHandlers: Handlers<typeof serviceRoutes> = {
  'GET /runs/:run/refused-hosts': ({ records, commands, params }) =>
    commands.gateway.lastRefusals(resolveRun(records, params.run).id),
  'GET /branches/:branch/services': ({ records, services, params }) =>
    services.listServices(resolveBranch(records, params.branch)),
  'GET /branches/:branch/services/:service/log': ({ records, services, params, query }) =>
    services.readServiceLog(resolveBranch(records, params.branch), params.service, query.after),
  'POST /branches/:branch/services/:service/stop': ({ records, services, params }) =>
    services.stopService(resolveBranch(records, params.branch), params.service),
}
