import type { serviceRoutes } from '@anabranch/core/api'
import { listServices, readServiceLog, stopService } from '@anabranch/engine'
import { resolveBranch, resolveRun } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const serviceHandlers: Handlers<typeof serviceRoutes> = {
  'GET /runs/:run/refused-hosts': ({ kernel, params }) =>
    kernel.commands.gateway.lastRefusals(resolveRun(kernel, params.run).id),
  'GET /branches/:branch/services': ({ kernel, params }) =>
    listServices(kernel, resolveBranch(kernel, params.branch)),
  'GET /branches/:branch/services/:service/log': ({ kernel, params, query }) =>
    readServiceLog(kernel, resolveBranch(kernel, params.branch), params.service, query.after),
  'POST /branches/:branch/services/:service/stop': ({ kernel, params }) =>
    stopService(kernel, resolveBranch(kernel, params.branch), params.service),
}
