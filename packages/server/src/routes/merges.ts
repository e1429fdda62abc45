import type { mergeRoutes } from '@anabranch/core/api'
import {
  acceptProposal,
  combineBranches,
  describeTrees,
  findOverlaps,
  mendMerge,
  mergePairs,
  proposeResolution,
} from '@anabranch/engine'
import {
  abandonMerge,
  changeMerge,
  describeConflict,
  getMerge,
  landMerge,
  listOperations,
  listPendingMerges,
  mergeBranches,
  redoOperation,
  resolveConflict,
  resolveRun,
  saveDraft,
  treesOfMerge,
  tryMerge,
  undoOperation,
  viewBranch,
} from '@anabranch/graph'
import type { Handlers } from './handlers.ts'

export const mergeHandlers: Handlers<typeof mergeRoutes> = {
  'POST /branches/:branch/merges': ({ kernel, params, body, signal }) =>
    mergeBranches(kernel, params.branch, body, { signal }),
  'GET /runs/:run/merges': ({ kernel, params }) =>
    listPendingMerges(kernel, resolveRun(kernel, params.run).id),
  'GET /merges/:merge': ({ kernel, params }) => getMerge(kernel, params.merge),
  'PATCH /merges/:merge': ({ kernel, params, body, signal }) =>
    changeMerge(kernel, params.merge, body, signal),
  'DELETE /merges/:merge': ({ kernel, params }) => abandonMerge(kernel, params.merge),
  'POST /merges/:merge/land': ({ kernel, params, body, signal }) =>
    landMerge(kernel, params.merge, body, { signal }),
  'GET /merges/:merge/changes': async ({ kernel, params, query }) =>
    (await describeTrees(...(await treesOfMerge(kernel, params.merge)), query.path)).files,
  'GET /merges/:merge/conflict': ({ kernel, params, query }) =>
    describeConflict(kernel, params.merge, query.path),
  'POST /merges/:merge/resolutions': ({ kernel, params, body }) =>
    resolveConflict(kernel, params.merge, body),
  'POST /merges/:merge/drafts': ({ kernel, params, body }) => saveDraft(kernel, params.merge, body),
  'POST /merges/:merge/trial': ({ kernel, params, body }) => tryMerge(kernel, params.merge, body),
  'POST /merges/:merge/mend': async ({ kernel, params, body }) =>
    viewBranch(kernel, await mendMerge(kernel, params.merge, body)),
  'GET /runs/:run/overlaps': ({ kernel, params }) => findOverlaps(kernel, resolveRun(kernel, params.run).id),
  'GET /runs/:run/pairs': ({ kernel, params, query, signal }) =>
    mergePairs(kernel, resolveRun(kernel, params.run).id, query.branches.split(','), signal),
  'POST /merges/:merge/proposal': async ({ kernel, params, body }) =>
    viewBranch(kernel, await proposeResolution(kernel, params.merge, body)),
  'POST /merges/:merge/proposal/accept': ({ kernel, params, body }) =>
    acceptProposal(kernel, params.merge, body),
  'POST /combinations': async ({ kernel, body }) => viewBranch(kernel, await combineBranches(kernel, body)),
  'GET /operations': ({ kernel, query: { run, project = null, all } }) =>
    listOperations(kernel, run === undefined ? { project } : { run }, all),
  'GET /operations/:operation/files': ({ apply, params }) => apply.filesOf(Number(params.operation)),
  'POST /undo': ({ kernel, body }) => undoOperation(kernel, body),
  'POST /redo': ({ kernel, body }) => redoOperation(kernel, body),
}
