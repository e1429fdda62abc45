import type { organizeRoutes } from '@anabranch/core/api'
import { archiveBranches, deleteBranch, viewBranch, viewStep } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const organizeHandlers: Handlers<typeof organizeRoutes> = {
  'GET /search': ({ search, query }) => search.find(query),
  'PATCH /steps/:step': ({ kernel, search, params, body }) =>
    viewStep(kernel, search.mark(params.step, body)),
  'PATCH /runs/:run/branches': ({ kernel, params, body }) =>
    archiveBranches(kernel, params.run, body).map((branch) => viewBranch(kernel, branch)),
  'DELETE /branches/:branch': ({ kernel, params }) => deleteBranch(kernel, params.branch),
  'DELETE /runs/:run': ({ upkeep, params }) => upkeep.deleteRun(params.run),
}
