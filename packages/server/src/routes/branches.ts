import type { branchRoutes } from '@anabranch/core/api'
import {
  answerApproval,
  changeBranch,
  forkStep,
  resolveBranch,
  resumeBranch,
  retryBranch,
  sendToBranch,
  stopBranch,
  viewBranch,
  viewLog,
} from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const branchHandlers: Handlers<typeof branchRoutes> = {
  'GET /branches/:branch': ({ engine, params }) => viewBranch(engine, resolveBranch(engine, params.branch)),
  'PATCH /branches/:branch': async ({ engine, params, body }) =>
    viewBranch(engine, await changeBranch(engine, params.branch, body)),
  'GET /branches/:branch/log': ({ engine, params }) => viewLog(engine, resolveBranch(engine, params.branch)),
  'POST /branches/:branch/send': async ({ engine, params, body }) =>
    viewBranch(engine, await sendToBranch(engine, params.branch, body)),
  'POST /branches/:branch/stop': async ({ engine, params }) =>
    viewBranch(engine, await stopBranch(engine, params.branch)),
  'POST /branches/:branch/resume': async ({ engine, params, body }) =>
    viewBranch(engine, await resumeBranch(engine, params.branch, body)),
  'POST /branches/:branch/retry': async ({ engine, params, body }) =>
    viewBranch(engine, await retryBranch(engine, params.branch, body)),
  'POST /branches/:branch/approval': ({ engine, params, body }) =>
    viewBranch(engine, answerApproval(engine, params.branch, body)),
  'POST /steps/:step/forks': async ({ engine, params, body }) =>
    (await forkStep(engine, params.step, body)).map((branch) => viewBranch(engine, branch)),
}
