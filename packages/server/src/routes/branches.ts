import type { branchRoutes } from '@anabranch/core/api'
import { resolveBranch, viewBranch, viewLog } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const branchHandlers: Handlers<typeof branchRoutes> = {
  'GET /branches/:branch': ({ records, params }) =>
    viewBranch(records, resolveBranch(records, params.branch)),
  'PATCH /branches/:branch': async ({ records, control, params, body }) =>
    viewBranch(records, await control.changeBranch(params.branch, body)),
  'GET /branches/:branch/log': ({ records, params }) =>
    viewLog(records, resolveBranch(records, params.branch)),
  'POST /branches/:branch/send': async ({ records, control, params, body }) =>
    viewBranch(records, await control.sendToBranch(params.branch, body)),
  'POST /branches/:branch/stop': async ({ records, control, params }) =>
    viewBranch(records, await control.stopBranch(params.branch)),
  'POST /branches/:branch/resume': async ({ records, control, params, body }) =>
    viewBranch(records, await control.resumeBranch(params.branch, body)),
  'POST /branches/:branch/retry': async ({ records, control, params, body }) =>
    viewBranch(records, await control.retryBranch(params.branch, body)),
  'POST /branches/:branch/approval': ({ records, control, params, body }) =>
    viewBranch(records, control.answerApproval(params.branch, body)),
  'POST /steps/:step/forks': async ({ records, control, params, body }) =>
    (await control.forkStep(params.step, body)).map((branch) => viewBranch(records, branch)),
}
