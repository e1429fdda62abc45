import type { mergeRoutes } from '@anabranch/core/api'
import {
  combineBranches,
  describeConflict,
  describeTrees,
  findOverlaps,
  mergePairs,
  proposeResolution,
  saveDraft,
} from '@anabranch/engine'
import {
  listOperations,
  listPendingMerges,
  redoOperation,
  resolveRun,
  undoOperation,
  viewBranch,
} from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const mergeHandlers: Handlers<typeof mergeRoutes> = {
  'POST /branches/:branch/merges': ({ merges, params, body, signal }) =>
    merges.start(params.branch, body, { signal }),
  'GET /runs/:run/merges': ({ kernel, params }) =>
    listPendingMerges(kernel, resolveRun(kernel, params.run).id),
  'GET /merges/:merge': ({ merges, params }) => merges.get(params.merge),
  'PATCH /merges/:merge': ({ merges, params, body, signal }) => merges.change(params.merge, body, signal),
  'DELETE /merges/:merge': ({ merges, params }) => merges.abandon(params.merge),
  'POST /merges/:merge/land': ({ merges, params, body, signal }) =>
    merges.land(params.merge, body, { signal }),
  'GET /merges/:merge/changes': async ({ merges, params, query }) =>
    (await describeTrees(...(await merges.trees(params.merge)), query.path)).files,
  'GET /merges/:merge/conflict': ({ kernel, params, query }) =>
    describeConflict(kernel, params.merge, query.path),
  'POST /merges/:merge/resolutions': ({ merges, params, body }) => merges.resolve(params.merge, body),
  'POST /merges/:merge/drafts': ({ kernel, params, body }) => saveDraft(kernel, params.merge, body),
  'POST /merges/:merge/trial': ({ merges, params, body }) => merges.startTrial(params.merge, body),
  'POST /merges/:merge/mend': async ({ kernel, merges, params, body }) =>
    viewBranch(kernel, await merges.mend(params.merge, body)),
  'GET /runs/:run/overlaps': ({ kernel, params }) => findOverlaps(kernel, resolveRun(kernel, params.run).id),
  'GET /runs/:run/pairs': ({ kernel, params, query, signal }) =>
    mergePairs(kernel, resolveRun(kernel, params.run).id, query.branches.split(','), signal),
  'POST /merges/:merge/proposal': async ({ kernel, params, body }) =>
    viewBranch(kernel, await proposeResolution(kernel, params.merge, body)),
  'POST /merges/:merge/proposal/accept': ({ merges, params, body }) =>
    merges.acceptProposal(params.merge, body),
  'POST /combinations': async ({ kernel, body }) => viewBranch(kernel, await combineBranches(kernel, body)),
  'GET /operations': ({ kernel, query: { run, project = null, all } }) =>
    listOperations(kernel, run === undefined ? { project } : { run }, all),
  'GET /operations/:operation/files': ({ apply, params }) => apply.filesOf(Number(params.operation)),
  'POST /undo': ({ kernel, body }) => undoOperation(kernel, body),
  'POST /redo': ({ kernel, body }) => redoOperation(kernel, body),
}
