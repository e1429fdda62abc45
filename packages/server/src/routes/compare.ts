import type { compareRoutes } from '@anabranch/core/api'
import {
  askJudge,
  checkJob,
  checkJobsOf,
  forgetCheckJob,
  resolveRun,
  startBisect,
  startChecks,
  stopCheckJob,
  viewBranch,
} from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const compareHandlers: Handlers<typeof compareRoutes> = {
  'POST /checks': ({ engine, body }) => startChecks(engine, body),
  'POST /branches/:branch/bisect': ({ engine, params, body }) => startBisect(engine, params.branch, body),
  'GET /runs/:run/checks': ({ engine, params }) => checkJobsOf(engine, resolveRun(engine, params.run).id),
  'GET /checks/:job': ({ engine, params }) => checkJob(engine, params.job),
  'POST /checks/:job/stop': ({ engine, params }) => stopCheckJob(engine, params.job),
  'DELETE /checks/:job': async ({ engine, params }) => {
    await forgetCheckJob(engine, params.job)
    return { ok: true }
  },
  'POST /judgements': async ({ engine, body }) => viewBranch(engine, await askJudge(engine, body)),
}
