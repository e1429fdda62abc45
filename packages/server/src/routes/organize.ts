import type { organizeRoutes } from '@anabranch/core/api'
import {
  archiveBranches,
  deleteBranch,
  deleteRun,
  markStep,
  search,
  viewBranch,
  viewStep,
} from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const organizeHandlers: Handlers<typeof organizeRoutes> = {
  'GET /search': ({ engine, query }) => search(engine, query),
  'PATCH /steps/:step': ({ engine, params, body }) => viewStep(engine, markStep(engine, params.step, body)),
  'PATCH /runs/:run/branches': ({ engine, params, body }) =>
    archiveBranches(engine, params.run, body).map((branch) => viewBranch(engine, branch)),
  'DELETE /branches/:branch': async ({ engine, params }) => {
    await deleteBranch(engine, params.branch)
    return { ok: true }
  },
  'DELETE /runs/:run': async ({ engine, params }) => {
    await deleteRun(engine, params.run)
    return { ok: true }
  },
}
