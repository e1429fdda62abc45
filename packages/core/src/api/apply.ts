import * as z from 'zod'
import { branchIdSchema, stepIdSchema } from '../schemas/ids.ts'
import { changeCountsSchema, noticeSchema, setupOutcomeSchema } from '../schemas/outcomes.ts'
import { callerShape, heldBackSchema, includeIgnoredQuery, includeIgnoredShape } from './inputs.ts'
import { changedFileSchema } from './inspect.ts'
import type { RouteTable } from './route.ts'

/** For a git branch, `folder` stands for HEAD. */
const folderSideSchema = z.enum(['folder', 'branch'])

const folderConflictSchema = z.object({
  path: z.string(),
  /** As in a merge, or what keeps a path from being written: `in-the-way`, `unrecorded`, `protected`, `read-only` or `submodule`. */
  kind: z.string(),
  message: z.string(),
  /** Preferring a side settles it. */
  choosable: z.boolean(),
  /** The first few places where the lines disagree, cut short where they are long. */
  hunks: z.array(z.object({ folder: z.string(), branch: z.string() })),
})

const workSchema = z.object({ counts: changeCountsSchema, files: z.array(changedFileSchema) })

const patchPreviewSchema = workSchema.extend({ heldBack: z.array(heldBackSchema) })

const folderMergeSchema = workSchema.extend({
  /** Only `done` has changed any file. */
  state: z.enum(['preview', 'done', 'conflict', 'up-to-date']),
  folder: z.string(),
  conflicts: z.array(folderConflictSchema),
  /** The files whose conflicts went to the preferred side. */
  settled: z.array(z.string()),
  warnings: z.array(noticeSchema),
  /** Pass it as `expect` to do only what was previewed. */
  outcome: z.string(),
})

const applicationSchema = folderMergeSchema.extend({
  step: stepIdSchema,
  /** Files from which the user removed what an earlier apply brought. Only `again` brings it back. */
  takenBack: z.array(z.string()),
  /** What `POST /undo` takes. */
  operation: z.number().nullable(),
})

const gitBranchSchema = folderMergeSchema.extend({
  step: stepIdSchema,
  name: z.string(),
  message: z.string(),
  /** The commit that HEAD names. Null in a repository without commits. */
  parent: z.string().nullable(),
  commit: z.string().nullable(),
  /** The command that publishes it. */
  push: z.string(),
  heldBack: z.array(heldBackSchema),
})

const updateSchema = folderMergeSchema.extend({
  branch: branchIdSchema,
  /** The step that it added. */
  step: stepIdSchema.nullable(),
  setup: setupOutcomeSchema.optional(),
})

const folderMergeRequestSchema = z.strictObject({
  dryRun: z.boolean().optional(),
  /** The side that wins every conflict. What does not conflict still comes from both. */
  prefer: folderSideSchema.optional(),
  /** Merge nothing by syntax. */
  byLine: z.boolean().optional(),
  expect: z.string().optional(),
  /** Go on although the folder does not look like the run's project. */
  force: z.boolean().optional(),
  /** Narrows the answer, and not the action, to one file. A long list comes without its lines. */
  linesOf: z.string().optional(),
  ...callerShape,
})

const applyRequestSchema = folderMergeRequestSchema.extend({
  /** Bring all of the branch's work, as if none of it had been applied before. */
  again: z.boolean().optional(),
})

const gitBranchRequestSchema = folderMergeRequestSchema.extend({
  /** By default, a free name made from the branch's label. */
  name: z.string().max(1000).optional(),
  /** By default, the branch's task and its summary. */
  message: z.string().max(100_000).optional(),
  ...includeIgnoredShape,
})

const updateRequestSchema = folderMergeRequestSchema.extend({
  /** After a conflict, have the agent work the side that lost back in. Unless `prefer` says otherwise, the folder wins. */
  reconcile: z.boolean().optional(),
})

const driftSchema = z.object({
  /** What the folder has that the branch has not seen. */
  counts: changeCountsSchema,
  /** Set after a write to the folder was cut short and taken back, until the next one succeeds. */
  interrupted: noticeSchema.nullable(),
  /** Set when the folder is not the run's project. Nothing is counted then. */
  unrelated: noticeSchema.nullish(),
})

const appliedSchema = z.object({ branch: branchIdSchema, step: stepIdSchema })

/** Wherever these take a step, a branch means its head. */
export const applyRoutes = {
  'POST /steps/:step/apply': {
    summary: "Merge a step's files into the project's folder. On a conflict nothing is written",
    body: applyRequestSchema,
    response: applicationSchema,
  },
  'POST /steps/:step/git-branch': {
    summary: 'Commit the work up to a step onto HEAD, as a new git branch',
    body: gitBranchRequestSchema,
    response: gitBranchSchema,
  },
  'GET /steps/:step/work': {
    summary: 'List what the run changed up to a step, without what came from the folder',
    query: z.object({ path: z.string().optional(), ...includeIgnoredQuery }),
    response: patchPreviewSchema,
  },
  'GET /steps/:step/work/patch': {
    summary: 'Download the work up to a step as a patch',
    query: z.object(includeIgnoredQuery),
    response: 'bytes',
  },
  'POST /branches/:branch/update': {
    summary: "Merge the folder's changes into a branch, refresh its ignored files and tell its agent",
    body: updateRequestSchema,
    response: updateSchema,
  },
  'GET /branches/:branch/drift': {
    summary: 'Tell how far the folder has moved since a branch saw it',
    response: driftSchema,
  },
  'GET /runs/:run/applied': {
    summary: 'List the applies that have not been undone, the latest first',
    response: z.array(appliedSchema),
  },
} satisfies RouteTable

export type FolderSide = z.infer<typeof folderSideSchema>
export type FolderConflict = z.infer<typeof folderConflictSchema>
export type Work = z.infer<typeof workSchema>
export type PatchPreview = z.infer<typeof patchPreviewSchema>
/** What an apply, a git branch and an update have in common. */
export type FolderMerge = z.infer<typeof folderMergeSchema>
export type Application = z.infer<typeof applicationSchema>
export type GitBranch = z.infer<typeof gitBranchSchema>
export type Update = z.infer<typeof updateSchema>
export type FolderMergeRequest = z.infer<typeof folderMergeRequestSchema>
export type ApplyRequest = z.infer<typeof applyRequestSchema>
export type GitBranchRequest = z.infer<typeof gitBranchRequestSchema>
export type UpdateRequest = z.infer<typeof updateRequestSchema>
export type Drift = z.infer<typeof driftSchema>
export type Applied = z.infer<typeof appliedSchema>
