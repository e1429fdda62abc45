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
    /** Each distinct change, and the branches that made it. */
    sides: z.array(z.object({ branches: z.array(branchIdSchema), text: z.string() })),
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
export type Merge = z.infer<typeof mergeSchema>
export type ConflictSegment = z.infer<typeof segmentSchema>
export type ConflictDetail = z.infer<typeof conflictDetailSchema>
export type Operation = z.infer<typeof operationSchema>
