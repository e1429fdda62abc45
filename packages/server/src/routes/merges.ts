import type { mergeRoutes } from '@anabranch/core/api'
import {
  abandonMerge,
  acceptProposal,
  changeMerge,
  changesOfMerge,
  combineBranches,
  describeConflict,
  getMerge,
  landMerge,
  listOperations,
  listPendingMerges,
  mergeBranches,
  proposeResolution,
  redoOperation,
  resolveConflict,
  resolveRun,
  undoOperation,
  viewBranch,
} from '@anabranch/engine'
import type { Handlers } from './handlers.ts'

export const mergeHandlers: Handlers<typeof mergeRoutes> = {
  'POST /branches/:branch/merges': ({ engine, params, body, signal }) =>
    mergeBranches(engine, params.branch, body, { signal }),
  'GET /runs/:run/merges': ({ engine, params }) =>
    listPendingMerges(engine, resolveRun(engine, params.run).id),
  'GET /merges/:merge': ({ engine, params }) => getMerge(engine, params.merge),
  'PATCH /merges/:merge': ({ engine, params, body }) => changeMerge(engine, params.merge, body),
  'DELETE /merges/:merge': async ({ engine, params }) => {
    await abandonMerge(engine, params.merge)
    return { ok: true }
  },
  'POST /merges/:merge/land': ({ engine, params, body, signal }) =>
    landMerge(engine, params.merge, body, { signal }),
  'GET /merges/:merge/changes': ({ engine, params, query }) =>
    changesOfMerge(engine, params.merge, query.path),
  'GET /merges/:merge/conflict': ({ engine, params, query }) =>
    describeConflict(engine, params.merge, query.path),
  'POST /merges/:merge/resolutions': ({ engine, params, body }) =>
    resolveConflict(engine, params.merge, body),
  'POST /merges/:merge/proposal': async ({ engine, params, body }) =>
    viewBranch(engine, await proposeResolution(engine, params.merge, body)),
  'POST /merges/:merge/proposal/accept': ({ engine, params, body }) =>
    acceptProposal(engine, params.merge, body),
  'POST /combinations': async ({ engine, body }) => viewBranch(engine, await combineBranches(engine, body)),
  'GET /operations': ({ engine, query: { run, project = null, all } }) =>
    listOperations(engine, run === undefined ? { project } : { run }, all),
  'POST /undo': ({ engine, body }) => undoOperation(engine, body),
  'POST /redo': ({ engine, body }) => redoOperation(engine, body),
}
