import * as z from 'zod'
import { branchIdSchema, hashSchema, mergeIdSchema, runIdSchema, stepIdSchema } from './ids.ts'
import { checkOutcomeSchema, fileVersionSchema, setupOutcomeSchema } from './outcomes.ts'

/** What the target is told of each source: its results, a summary that its model writes, or all that it did. */
export const knowledgeSchema = z.enum(['results', 'summary', 'transcript'])

const mergeSourceSchema = z.object({
  branch: branchIdSchema,
  number: z.string(),
  label: z.string(),
  /** Pinned when the merge began. */
  head: stepIdSchema,
  /** The picked paths, or null for the whole branch. */
  paths: z.array(z.string()).nullable(),
  /** The target already has this head, so it brings nothing. */
  alreadyMerged: z.boolean(),
})

const mergeConflictSchema = z.object({
  path: z.string(),
  kind: z.string(),
  /** The sides that disagree. */
  branches: z.array(branchIdSchema),
  /** An agent can be asked to settle it. */
  delegable: z.boolean(),
  /** Names the versions in conflict. A resolution holds for as long as this stays the same. */
  key: z.string(),
})

const mergeWarningSchema = z.object({
  path: z.string(),
  /** Such as `stale-read`, `lock-file` or `duplicate-definition`. More may be added. */
  kind: z.string(),
  message: z.string(),
})

/** Each distinct change to some lines, and the branches that made it. */
const hunkSidesSchema = z.array(z.object({ branches: z.array(branchIdSchema), text: z.string() }))

/** Lines that conflict, and that were merged by syntax. */
const syntaxPlaceSchema = z.object({
  path: z.string(),
  /** In the merged file, from 1. */
  line: z.number(),
  lineCount: z.number(),
  text: z.string(),
  base: z.string(),
  sides: hunkSidesSchema,
})

/** The setup command and the check, run on the merged files before they land. */
const mergeTrialSchema = z.object({
  /** While `narrowing`, it has failed and the cause is being looked for. */
  state: z.enum(['setup', 'checking', 'narrowing', 'passed', 'failed']),
  setup: z.object({ command: z.string(), passed: z.boolean() }).nullable(),
  /** The end of what the command that failed printed. */
  output: z.string(),
  /** The sides that fail without any merge. Null until that is known. */
  failingSides: z.array(branchIdSchema).nullable(),
  /** Where each side passes: the fewest sources that were found to fail when merged into the target. */
  failingSources: z.array(branchIdSchema).nullable(),
})

/** The changes of these branches one after another, the lines as they were, or new text. */
export const hunkChoiceSchema = z.union([
  z.strictObject({ take: z.array(z.string()).min(1) }),
  z.strictObject({ base: z.literal(true) }),
  z.strictObject({ text: z.string() }),
])

export const fileResolutionSchema = z.union([
  /** Settles only what conflicts in the file. */
  z.strictObject({ take: z.string() }),
  z.strictObject({ hunks: z.array(hunkChoiceSchema) }),
  z.strictObject({ text: z.string() }),
  z.strictObject({ base64: z.base64() }),
  z.strictObject({ delete: z.literal(true) }),
])

/** What has been decided in a file so far: a choice for each hunk, or the whole text. */
export const fileDraftSchema = z.strictObject({
  hunks: z.array(hunkChoiceSchema.nullable()),
  whole: z.string().nullable(),
  /** Typed text that a later choice replaced, by the hunk's index or as `whole`. */
  replaced: z.record(z.string(), z.string()).optional(),
})

export const mergeSchema = z.object({
  id: mergeIdSchema,
  run: runIdSchema,
  /** A `preview` is a dry run. Neither it nor an `up-to-date` merge is stored. */
  state: z.enum(['preview', 'pending', 'landed', 'undone', 'up-to-date']),
  target: branchIdSchema,
  /** In number order. */
  sources: z.array(mergeSourceSchema),
  /** It lands on a new fork of the target, and every side stays as it is. */
  newBranch: z.boolean(),
  /** The branch that it landed on. */
  branch: branchIdSchema.nullable(),
  /** The step that holds the outcome. Null until it lands. */
  step: stepIdSchema.nullable(),
  /** Null while in conflict. */
  tree: hashSchema.nullable(),
  /** What changes in the target, open conflicts aside. */
  files: z.array(
    z.object({ path: z.string(), before: fileVersionSchema.nullable(), after: fileVersionSchema.nullable() }),
  ),
  /** Those that are still open. */
  conflicts: z.array(mergeConflictSchema),
  resolved: z.array(mergeConflictSchema.extend({ by: z.enum(['rule', 'agent', 'person']) })),
  warnings: z.array(mergeWarningSchema),
  prefer: branchIdSchema.nullable(),
  takeAll: z.boolean().optional(),
  byLine: z.boolean().optional(),
  bySyntax: z.array(syntaxPlaceSchema).optional(),
  /** Files that keep their line conflict. */
  reopen: z.array(z.string()).optional(),
  /** Open conflicts that have a draft. */
  drafted: z.array(z.string()).optional(),
  /** It holds resolutions, drafts or typed text, even for conflicts that have changed since. */
  hasWork: z.boolean().optional(),
  requireCheck: z.boolean().optional(),
  /** Only for as long as the merged files are those that were tried. `check` has its outcome. */
  trial: mergeTrialSchema.optional(),
  /** The setup command, if this merge makes it run. */
  setupCommand: z.string().optional(),
  /** An agent's branch, and the conflicts that it was asked to settle. */
  proposal: z.object({ branch: branchIdSchema, paths: z.array(z.string()) }).nullable(),
  knowledge: knowledgeSchema,
  /** What the sources learned: the part of `message` that can be replaced. */
  text: z.string(),
  edited: z.boolean(),
  /** All that the target is told. */
  message: z.string(),
  /** An estimate of the size of `message`. */
  tokens: z.number(),
  /** Pass it as `expect` to land only what was reviewed. */
  outcome: z.string(),
  /** The command that checks the merged files, and how it went once it has run. */
  checkCommand: z.string().nullable(),
  check: checkOutcomeSchema.nullable(),
  setup: setupOutcomeSchema.optional(),
  /** From the lock file, where a manifest changed and there is no setup command. */
  suggestedSetup: z.string().optional(),
})

const segmentSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('clean'), text: z.string() }),
  z.object({
    type: z.literal('hunk'),
    base: z.string(),
    sides: hunkSidesSchema,
  }),
])

export const conflictDetailSchema = mergeConflictSchema.extend({
  /** The sides that disagree. `version` is null where one has no such file. */
  sides: z.array(
    z.object({ branch: branchIdSchema, version: fileVersionSchema.nullable(), note: z.string() }),
  ),
  /** The file from top to bottom. Null where only a whole version can be chosen. */
  segments: z.array(segmentSchema).nullable(),
  /** False where the bytes are not UTF-8, so `segments` only approximates them. */
  editable: z.boolean(),
  /** The file as the agent's proposal has it. Null text means that it removed the file. */
  proposed: z.object({ text: z.string().nullable(), changed: z.boolean() }).nullable(),
  /** What lands, whoever or whichever rule settled it. Null while it is open. */
  resolution: fileResolutionSchema.nullable(),
  draft: fileDraftSchema.nullable(),
  /** Text that was typed for this file when its conflict was a different one. */
  earlierText: z.array(z.string()),
})

export const operationSchema = z.object({
  id: z.number(),
  run: runIdSchema,
  kind: z.enum(['merge', 'fork', 'archive', 'apply', 'edit']),
  /** Such as "Merged tests into overview". */
  label: z.string(),
  undone: z.boolean(),
  /** Where to fork from when it can no longer be undone. */
  before: stepIdSchema.nullable(),
  createdAt: z.number(),
})

export type Knowledge = z.infer<typeof knowledgeSchema>
export type MergeSource = z.infer<typeof mergeSourceSchema>
export type MergeConflict = z.infer<typeof mergeConflictSchema>
export type MergeWarning = z.infer<typeof mergeWarningSchema>
export type SyntaxPlace = z.infer<typeof syntaxPlaceSchema>
export type MergeTrial = z.infer<typeof mergeTrialSchema>
export type HunkChoice = z.infer<typeof hunkChoiceSchema>
export type FileResolution = z.infer<typeof fileResolutionSchema>
export type FileDraft = z.infer<typeof fileDraftSchema>
export type Merge = z.infer<typeof mergeSchema>
export type ConflictSegment = z.infer<typeof segmentSchema>
export type ConflictDetail = z.infer<typeof conflictDetailSchema>
export type Operation = z.infer<typeof operationSchema>
