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
  /** The files with changes that `only` left for a later apply. */
  remaining: z.array(z.string()),
  /** What `POST /undo` takes. */
  operation: z.number().nullable(),
})

const gitBranchSchema = folderMergeSchema.extend({
  step: stepIdSchema,
  name: z.string(),
  message: z.string(),
  /** The commit that it builds on: HEAD, or the git branch's tip. Null in a repository without commits. */
  parent: z.string().nullable(),
  /** The new tip. */
  commit: z.string().nullable(),
  /** The run made this git branch before, and now adds to it. */
  existing: z.boolean(),
  /** The git branches that the run made and that still exist, the latest first. */
  earlier: z.array(z.string()),
  /** The latest of them that was made from an earlier step of this work. */
  continues: z.string().nullable(),
  /** Oldest first. One that is not the agent's `own` has `message`. */
  commits: z.array(z.object({ id: z.string().nullable(), subject: z.string(), own: z.boolean() })),
  /** How many commits of the agent's there are to bring. */
  ownCommits: z.number(),
  /** The files with changes that `only` left for later. */
  remaining: z.array(z.string()),
  signed: z.boolean(),
  /** The user's hooks that `runHooks` runs. */
  hooks: z.array(z.string()),
  /** The command that publishes it. */
  push: z.string(),
  /** What a push sends, if one was asked for. `others` are the user's commits that go along. */
  sent: z
    .object({
      remote: z.string(),
      url: z.string(),
      others: z.array(z.object({ id: z.string(), subject: z.string() })),
      done: z.boolean(),
    })
    .nullable(),
  /** If one was asked for. One that `existed` keeps its title and description. */
  pullRequest: z
    .object({
      title: z.string(),
      body: z.string(),
      base: z.string().nullable(),
      url: z.string().nullable(),
      existed: z.boolean(),
    })
    .nullable(),
  heldBack: z.array(heldBackSchema),
})

const keptGitSchema = z.object({ commits: z.number(), branches: z.array(z.string()), stashes: z.number() })

const keptSchema = keptGitSchema.extend({ ignored: z.array(z.string()) })

const updateSchema = folderMergeSchema.extend({
  /** What the branch keeps of its own git state and ignored files. `warnings` names what it does not. */
  kept: keptSchema,
  /** With `from`: the ref, and the subjects of the commits that it brings. */
  from: z.object({ ref: z.string(), commit: z.string(), subjects: z.array(z.string()) }).optional(),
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

/** A file or folder. `hunks` counts from 1 in the file's preview. */
const selectionSchema = z.object({ path: z.string(), hunks: z.array(z.int().min(1)).min(1).optional() })

/** Take only these changes, and leave the rest for later. `outcome` is still that of the whole. */
const onlyShape = { only: z.array(selectionSchema).min(1).max(100_000).optional() }

const applyRequestSchema = folderMergeRequestSchema.extend({
  ...onlyShape,
  /** Bring all of the branch's work, as if none of it had been applied before. */
  again: z.boolean().optional(),
})

const gitBranchRequestSchema = folderMergeRequestSchema.extend({
  /** By default, a free name made from the branch's label. */
  name: z.string().max(1000).optional(),
  /** By default it is made from the turns that changed these files. With `commits`, it is for what is uncommitted. */
  message: z.string().max(100_000).optional(),
  /** Have the branch's model write the message, as a side question. A dry run asks it too. */
  writeMessage: z.boolean().optional(),
  /** Bring the agent's own commits, and what is uncommitted as one more. */
  commits: z.boolean().optional(),
  runHooks: z.boolean().optional(),
  push: z.boolean().optional(),
  /** Push, and open a pull request with `gh`. */
  pr: z.boolean().optional(),
  /** In place of the pull request's usual title and description. */
  title: z.string().trim().min(1).max(256).optional(),
  body: z.string().max(60_000).optional(),
  /** For the user's git, hooks and `gh`, and never stored. Without `environment`, they are the server's own. */
  gitVariables: z.record(z.string(), z.string().regex(/^[^\0]*$/)).optional(),
  ...onlyShape,
  ...includeIgnoredShape,
})

const updateRequestSchema = folderMergeRequestSchema.extend({
  /** After a conflict, have the agent work the side that lost back in. Unless `prefer` says otherwise, the folder wins. */
  reconcile: z.boolean().optional(),
  /** Take the commits of this git ref, in place of the folder's files. `folder` then stands for it. */
  from: z
    .string()
    .min(1)
    .max(1000)
    .regex(/^[^\0]*$/)
    .optional(),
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
    summary: 'Commit the work up to a step as a new git branch on HEAD, or onto one that the run made',
    body: gitBranchRequestSchema,
    response: gitBranchSchema,
  },
  'GET /steps/:step/own-commits': {
    summary: "Count the agent's git commits up to a step that the folder's HEAD lacks",
    response: z.object({ count: z.number() }),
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
    summary: "Merge the folder's changes or a git ref into a branch, keep its commits and tell its agent",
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
export type KeptGit = z.infer<typeof keptGitSchema>
export type Kept = z.infer<typeof keptSchema>
export type Selection = z.infer<typeof selectionSchema>
export type Update = z.infer<typeof updateSchema>
export type FolderMergeRequest = z.infer<typeof folderMergeRequestSchema>
export type ApplyRequest = z.infer<typeof applyRequestSchema>
export type GitBranchRequest = z.infer<typeof gitBranchRequestSchema>
export type UpdateRequest = z.infer<typeof updateRequestSchema>
export type Drift = z.infer<typeof driftSchema>
export type Applied = z.infer<typeof appliedSchema>
