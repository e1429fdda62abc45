import type { applyRoutes } from '@anabranch/core/api'
import {
  applyStep,
  describeWork,
  driftOf,
  listApplied,
  makeGitBranch,
  patchOfWork,
  resolveRun,
  updateBranch,
} from '@anabranch/engine'
import { type Handlers, ignoredRequestIn } from './handlers.ts'

export const applyHandlers: Handlers<typeof applyRoutes> = {
  'POST /steps/:step/apply': ({ engine, params, body }) => applyStep(engine, params.step, body),
  'POST /steps/:step/git-branch': ({ engine, params, body }) => makeGitBranch(engine, params.step, body),
  'GET /steps/:step/work': ({ engine, params, query }) =>
    describeWork(engine, params.step, query.path, ignoredRequestIn(query)),
  'GET /steps/:step/work/patch': async ({ engine, params, query }) => ({
    ...(await patchOfWork(engine, params.step, ignoredRequestIn(query))),
    filename: 'work.patch',
  }),
  'POST /branches/:branch/update': ({ engine, params, body }) => updateBranch(engine, params.branch, body),
  'GET /branches/:branch/drift': ({ engine, params }) => driftOf(engine, params.branch),
  'GET /runs/:run/applied': ({ engine, params }) => listApplied(engine, resolveRun(engine, params.run)),
}
