import type { execRoutes } from '@anabranch/core/api'
import { viewStep } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const execHandlers: Handlers<typeof execRoutes> = {
  'POST /execs': ({ execs, body }) => execs.start(body),
  'GET /execs/:exec': ({ execs, params, query, signal }) => execs.read(params.exec, query.after, signal),
  'POST /execs/:exec/stop': ({ execs, params }) => execs.stop(params.exec),
  'POST /execs/:exec/keep': async ({ records, execs, params, body }) =>
    viewStep(records, await execs.keep(params.exec, body.target)),
  'DELETE /execs/:exec': ({ execs, params }) => execs.forget(params.exec),
}
