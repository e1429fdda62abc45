export { admitGroup } from './branches/admit.ts'
export { answerApproval, deniedText, forgetAllowedTools } from './branches/approvals.ts'
export * from './branches/archive.ts'
export { changeBranch, resumeBranch, sendToBranch, stopBranch } from './branches/control.ts'
export {
  accessOptions,
  addOptions,
  type BranchPlan,
  createFork,
  createFresh,
  withOptions,
} from './branches/create.ts'
export { deleteBranch, deleteRun } from './branches/delete.ts'
export * from './branches/edits.ts'
export * from './branches/fork.ts'
export * from './branches/import.ts'
export { composeInstruction } from './branches/instruction.ts'
export * from './branches/listen.ts'
export * from './branches/runs.ts'
export * from './checks/check.ts'
export { suggestSetup } from './commands/installers.ts'
export { abilitiesOf, checksAtOnce } from './commands/placement.ts'
export * from './commands/run.ts'
export * from './commands/setup.ts'
export * from './kernel/driver.ts'
export * from './kernel/kernel.ts'
export { delegateRequest } from './loop/delegation.ts'
export * from './loop/handle.ts'
export * from './merge/compute.ts'
export * from './merge/conflicts.ts'
export { saveDraft } from './merge/decisions.ts'
export { describeSteps } from './merge/knowledge.ts'
export { draftMergeStep, makeReady } from './merge/land.ts'
export {
  abandonMerge,
  changeMerge,
  getMerge,
  landMerge,
  mergeBranches,
  treesOfMerge,
  tryMerge,
} from './merge/merge.ts'
export { checkSameRun, labelsOf, nameOf } from './merge/sides.ts'
export { archiveProposal, listPendingMerges, resolvePending, updatePending } from './merge/stored.ts'
export { filesOnTrial, viewWithTrial } from './merge/trial.ts'
export { historyOfRun } from './merge/unseen-steps.ts'
export { createGateway } from './network/gateway.ts'
export { HostRefused } from './network/rule.ts'
export * from './open.ts'
export * from './record/branch-info.ts'
export * from './record/budgets.ts'
export * from './record/calls.ts'
export { ownChildren } from './record/children.ts'
export { claimSchema, FINISH } from './record/claims.ts'
export * from './record/derived-id.ts'
export * from './record/drafts.ts'
export * from './record/history.ts'
export * from './record/images.ts'
export * from './record/names.ts'
export * from './record/records.ts'
export * from './record/resolve.ts'
export * from './record/views.ts'
export { withoutHidden } from './secrets/hidden-files.ts'
export type { Mask } from './secrets/mask.ts'
export { passedNames } from './secrets/variables.ts'
export { appendStep, appendToolResult, NOT_RUN } from './steps/append.ts'
export { briefingAt } from './steps/briefing.ts'
export * from './steps/child-report.ts'
export { maskNote, passedInRun } from './steps/masked.ts'
export * from './undo/undo.ts'
