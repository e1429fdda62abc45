import type { mergeRoutes } from '@anabranch/core/api'
import { describeTrees } from '@anabranch/engine'
import { listOperations, listPendingMerges, resolveRun, viewBranch } from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const mergeHandlers: Handlers<typeof mergeRoutes> = {
  'POST /branches/:branch/merges': ({ merges, params, body, signal }) =>
    merges.start(params.branch, body, { signal }),
  'GET /runs/:run/merges': ({ records, params }) =>
    listPendingMerges(records, resolveRun(records, params.run).id),
  'GET /merges/:merge': ({ merges, params }) => merges.get(params.merge),
  'PATCH /merges/:merge': ({ merges, params, body, signal }) => merges.change(params.merge, body, signal),
  'DELETE /merges/:merge': ({ merges, params }) => merges.abandon(params.merge),
  'POST /merges/:merge/land': ({ merges, params, body, signal }) =>
    merges.land(params.merge, body, { signal }),
  'GET /merges/:merge/changes': async ({ merges, params, query }) =>
    (await describeTrees(...(await merges.trees(params.merge)), query.path)).files,
  'GET /merges/:merge/conflict': ({ merges, params, query }) =>
    merges.describeConflict(params.merge, query.path),
  'POST /merges/:merge/resolutions': ({ merges, params, body }) => merges.resolve(params.merge, body),
  'POST /merges/:merge/drafts': ({ merges, params, body }) => merges.saveDraft(params.merge, body),
  'POST /merges/:merge/trial': ({ merges, params, body }) => merges.startTrial(params.merge, body),
  'POST /merges/:merge/mend': async ({ records, merges, params, body }) =>
    viewBranch(records, await merges.mend(params.merge, body)),
  'GET /runs/:run/overlaps': ({ records, reconcile, params }) =>
    reconcile.findOverlaps(resolveRun(records, params.run).id),
  'GET /runs/:run/pairs': ({ records, reconcile, params, query, signal }) =>
    reconcile.mergePairs(resolveRun(records, params.run).id, query.branches.split(','), signal),
  'POST /merges/:merge/proposal': async ({ records, merges, params, body }) =>
    viewBranch(records, await merges.proposeResolution(params.merge, body)),
  'POST /merges/:merge/proposal/accept': ({ merges, params, body }) =>
    merges.acceptProposal(params.merge, body),
  'POST /combinations': async ({ records, reconcile, body }) =>
    viewBranch(records, await reconcile.combineBranches(body)),
  'GET /operations': ({ records, query: { run, project = null, all } }) =>
    listOperations(records, run === undefined ? { project } : { run }, all),
  'GET /operations/:operation/files': ({ apply, params }) => apply.filesOf(Number(params.operation)),
  'POST /undo': ({ operations, body }) => operations.undoOperation(body),
  'POST /redo': ({ operations, body }) => operations.redoOperation(body),
}
