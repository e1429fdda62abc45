import type { removalRoutes } from '@anabranch/core/api'
import { viewBranch } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const removalHandlers: Handlers<typeof removalRoutes> = {
  'PATCH /runs/:run/branches': ({ records, control, params, body }) =>
    control.archiveBranches(params.run, body).map((branch) => viewBranch(records, branch)),
  'DELETE /branches/:branch': ({ control, params }) => control.deleteBranch(params.branch),
  'DELETE /runs/:run': ({ upkeep, params }) => upkeep.deleteRun(params.run),
}
