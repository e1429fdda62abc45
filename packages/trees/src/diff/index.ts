export { type ChangeTable, changedFiles, tabulateChanges } from './changes.ts'
export {
  compareFiles,
  countChanges,
  type DescribeOptions,
  describeChanges,
  type FileDiff,
} from './describe.ts'
export { GIT_MODES } from './git-format.ts'
export type { DiffHunk, DiffLine, TextDiff } from './hunks.ts'
export * from './lines.ts'
export * from './offload.ts'
export * from './patch.ts'
export * from './renames.ts'
export type { PlacedFile, Rename } from './similarity.ts'
export * from './text.ts'
