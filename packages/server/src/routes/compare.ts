import type { compareRoutes } from '@anabranch/core/api'
import { resolveRun, viewBranch } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const compareHandlers: Handlers<typeof compareRoutes> = {
  'POST /checks': ({ compare, body }) => compare.check(body),
  'POST /branches/:branch/bisect': ({ compare, params, body }) => compare.bisect(params.branch, body),
  'GET /runs/:run/checks': ({ compare, records, params }) =>
    compare.jobsOf(resolveRun(records, params.run).id),
  'GET /checks/:job': ({ compare, params }) => compare.job(params.job),
  'POST /checks/:job/stop': ({ compare, params }) => compare.stop(params.job),
  'DELETE /checks/:job': ({ compare, params }) => compare.forget(params.job),
  'POST /judgements': async ({ records, compare, body }) => viewBranch(records, await compare.judge(body)),
}
