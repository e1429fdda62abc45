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
} from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const branchHandlers: Handlers<typeof branchRoutes> = {
  'GET /branches/:branch': ({ kernel, params }) => viewBranch(kernel, resolveBranch(kernel, params.branch)),
  'PATCH /branches/:branch': async ({ kernel, params, body }) =>
    viewBranch(kernel, await changeBranch(kernel, params.branch, body)),
  'GET /branches/:branch/log': ({ kernel, params }) => viewLog(kernel, resolveBranch(kernel, params.branch)),
  'POST /branches/:branch/send': async ({ kernel, params, body }) =>
    viewBranch(kernel, await sendToBranch(kernel, params.branch, body)),
  'POST /branches/:branch/stop': async ({ kernel, params }) =>
    viewBranch(kernel, await stopBranch(kernel, params.branch)),
  'POST /branches/:branch/resume': async ({ kernel, params, body }) =>
    viewBranch(kernel, await resumeBranch(kernel, params.branch, body)),
  'POST /branches/:branch/retry': async ({ kernel, params, body }) =>
    viewBranch(kernel, await retryBranch(kernel, params.branch, body)),
  'POST /branches/:branch/approval': ({ kernel, params, body }) =>
    viewBranch(kernel, answerApproval(kernel, params.branch, body)),
  'POST /steps/:step/forks': async ({ kernel, params, body }) =>
    (await forkStep(kernel, params.step, body)).map((branch) => viewBranch(kernel, branch)),
}
