import type { applyRoutes } from '@anabranch/core/api'
import { resolveRun } from '@anabranch/graph'
import { type Handlers, ignoredRequestIn } from './handlers.ts'

export const applyHandlers: Handlers<typeof applyRoutes> = {
  'POST /steps/:step/apply': ({ apply, params, body }) => apply.apply(params.step, body),
  'POST /steps/:step/git-branch': ({ apply, params, body }) => apply.gitBranch(params.step, body),
  'GET /steps/:step/own-commits': ({ apply, params }) => apply.ownCommits(params.step),
  'GET /steps/:step/work': ({ apply, params, query }) =>
    apply.work(params.step, query.path, ignoredRequestIn(query)),
  'GET /steps/:step/work/patch': async ({ apply, params, query }) => ({
    ...(await apply.patch(params.step, ignoredRequestIn(query))),
    filename: 'work.patch',
  }),
  'POST /branches/:branch/update': ({ apply, params, body }) => apply.update(params.branch, body),
  'GET /branches/:branch/drift': ({ apply, params }) => apply.drift(params.branch),
  'GET /runs/:run/applied': ({ apply, records, params }) => apply.applied(resolveRun(records, params.run)),
}
