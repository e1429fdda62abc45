export { combineBranches } from './combine.ts'
export { describeConflict, resolveConflict } from './conflicts.ts'
export { appendMerge, checkMerge } from './land.ts'
export {
  abandonMerge,
  changeMerge,
  changesOfMerge,
  getMerge,
  landMerge,
  mergeBranches,
  prepareMerge,
} from './merge.ts'
export { acceptProposal, proposeResolution } from './proposal.ts'
export { listPendingMerges } from './stored.ts'
