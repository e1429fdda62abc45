import type { removalRoutes } from '@anabranch/core/api'
import { archiveBranches, deleteBranch, viewBranch } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const removalHandlers: Handlers<typeof removalRoutes> = {
  'PATCH /runs/:run/branches': ({ kernel, params, body }) =>
    archiveBranches(kernel, params.run, body).map((branch) => viewBranch(kernel, branch)),
  'DELETE /branches/:branch': ({ kernel, params }) => deleteBranch(kernel, params.branch),
  'DELETE /runs/:run': ({ upkeep, params }) => upkeep.deleteRun(params.run),
}
