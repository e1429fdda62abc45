import * as z from 'zod'
import { blockSchema, messageSchema } from '../schemas/blocks.ts'
import { branchOptionsSchema, branchSchema } from '../schemas/branch.ts'
import { hashSchema, stepIdSchema } from '../schemas/ids.ts'
import { changeCountsSchema, fileVersionSchema } from '../schemas/outcomes.ts'
import { settingsSchema } from '../schemas/settings.ts'
import { stepContentSchema, stepSchema } from '../schemas/step.ts'
import { callerShape, includeIgnoredQuery, labelSchema, modelSelectionShape } from './inputs.ts'
import type { RouteTable } from './route.ts'

const transcriptEntrySchema = z.object({
  step: stepIdSchema,
  blocks: z.array(blockSchema),
  /** For a tool step: the call that it answers. */
  call: z.object({ name: z.string(), input: z.record(z.string(), z.unknown()) }).nullable(),
  /** Long text was cut short. The step's content has all of it. */
  clipped: z.boolean(),
  /** What Anabranch told the agent ahead of the blocks. */
  briefing: z.string().optional(),
  /** On an agent's first step: the project's instructions, skills and commands. */
  setup: settingsSchema.shape.setup,
})

const transcriptPageSchema = z.object({
  /** Oldest first. */
  entries: z.array(transcriptEntrySchema),
  /** The step that the page before this one ends with. */
  earlier: stepIdSchema.nullable(),
})

/** As in a unified diff: each line starts with a space, `+`, `-`, or `\` for a missing last line break. */
const diffHunkSchema = z.object({
  oldStart: z.number(),
  oldLines: z.number(),
  newStart: z.number(),
  newLines: z.number(),
  lines: z.array(z.string()),
})

export const changedFileSchema = z.object({
  path: z.string(),
  renamedFrom: z.string().nullable(),
  before: fileVersionSchema.nullable(),
  after: fileVersionSchema.nullable(),
  binary: z.boolean(),
  added: z.number(),
  removed: z.number(),
  /** Null where they were left out to keep the answer small. Ask again with `path`. */
  hunks: z.array(diffHunkSchema).nullable(),
})

const changesSchema = z.object({
  /** Null for the run's starting tree. */
  from: stepIdSchema.nullable(),
  to: stepIdSchema,
  counts: changeCountsSchema,
  files: z.array(changedFileSchema),
})

const changesQuerySchema = z.object({
  /** `parent` (the default), `fork` (where its branch began), `start` (the run's starting tree), or a step. */
  against: z.string().optional(),
  /** Only this file, by its old or its new path. */
  path: z.string().optional(),
})

const directorySchema = z.object({
  path: z.string(),
  /** Directories first, each group in name order. */
  entries: z.array(
    z.object({
      name: z.string(),
      type: z.enum(['directory', ...fileVersionSchema.shape.type.options]),
      size: z.number().nullable(),
    }),
  ),
})

const fileContentSchema = fileVersionSchema.extend({
  path: z.string(),
  binary: z.boolean(),
  /** Null for a binary or very large file, which can be downloaded by its hash. A symlink's is its target. */
  text: z.string().nullable(),
})

const blameSchema = z.object({
  /** They cover the file in order. `start` counts from 1, and a null `step` is the run's starting tree. */
  ranges: z.array(z.object({ start: z.number(), lines: z.number(), step: stepIdSchema.nullable() })),
})

const pathQuerySchema = z.object({ path: z.string() })

const newForkShape = {
  label: labelSchema.optional(),
  options: branchOptionsSchema.optional(),
  ...modelSelectionShape,
  ...callerShape,
}

const rewriteStepSchema = z.strictObject({ text: z.string(), ...newForkShape })

const pathStatSchema = z.object({
  /** Relative to the project, with symlinks followed. */
  path: z.string(),
  /** An untracked file is one that the project ignores. */
  kind: z.enum(['missing', 'directory', 'tracked', 'untracked']),
  /** The path that was asked about names a symlink. */
  isLink: z.boolean(),
})

const editFilesSchema = z.strictObject({
  /** A null `text` removes the file. */
  files: z
    .array(z.strictObject({ path: z.string(), text: z.string().nullable() }))
    .min(1)
    .max(1000),
  /** False refuses with `file-exists` where anything is at one of the paths. */
  replace: z.boolean().optional(),
  /** Left out, the fork takes note of the edit and goes on. */
  prompt: z.string().optional(),
  ...newForkShape,
})

const stepRequestSchema = settingsSchema.extend({ messages: z.array(messageSchema) })

/** Wherever these take a step, a branch means its head. */
export const inspectRoutes = {
  'GET /steps/:step': { summary: 'Get a step', response: stepSchema },
  'GET /steps/:step/content': {
    summary: 'Get what a step adds to the conversation',
    response: stepContentSchema,
  },
  'GET /steps/:step/transcript': {
    summary: 'Get the page of the conversation that ends with a step',
    query: z.object({ limit: z.coerce.number().int().min(1).max(200).default(50) }),
    response: transcriptPageSchema,
  },
  'GET /steps/:step/changes': {
    summary: 'List the files that differ at a step, with their changed lines',
    query: changesQuerySchema,
    response: changesSchema,
  },
  'GET /steps/:step/patch': {
    summary: 'Download the changes at a step as a unified diff',
    query: z.object({
      against: changesQuerySchema.shape.against,
      /** For reading, not applying: large files and paths that were left out are only named. */
      readable: z.stringbool().optional(),
      ...includeIgnoredQuery,
    }),
    response: 'bytes',
  },
  'GET /steps/:step/directory': {
    summary: 'List a directory as it was at a step, by default the root',
    query: z.object({ path: z.string().default('') }),
    response: directorySchema,
  },
  'GET /steps/:step/file': {
    summary: 'Get a file as it was at a step',
    query: pathQuerySchema,
    response: fileContentSchema,
  },
  'GET /steps/:step/stat': {
    summary: 'Tell what a path names at a step, ignored files and symlinks included',
    query: pathQuerySchema,
    response: pathStatSchema,
  },
  'GET /steps/:step/completions': {
    summary: "Complete `@part` to paths of a step's files, or `/part` to its commands and skills",
    query: z.object({ word: z.string().max(500) }),
    response: z.array(z.string()),
  },
  'GET /steps/:step/blame': {
    summary: 'Tell which step wrote each line of a file',
    query: pathQuerySchema,
    response: blameSchema,
  },
  'GET /runs/:run/file-steps': {
    summary: 'List the steps that changed a file or a folder',
    query: pathQuerySchema,
    response: z.array(stepIdSchema),
  },
  'GET /steps/:step/request': {
    summary: 'Get what a fork from a step would send ahead of its own instruction',
    response: stepRequestSchema,
  },
  'POST /steps/:step/checkout': {
    summary: "Write a step's files to a new folder, given as an absolute path",
    body: z.strictObject({ folder: z.string() }),
    response: z.object({
      folder: z.string(),
      step: stepIdSchema,
      tree: hashSchema,
      /** The paths that could not be recorded, and so were not written. */
      leftOut: z.array(z.string()).optional(),
    }),
  },
  'POST /steps/:step/rewrite': {
    summary: 'Fork with other text in place of a prompt or a tool result',
    body: rewriteStepSchema,
    response: branchSchema,
  },
  'POST /steps/:step/edit': {
    summary: 'Fork after a step with files changed by hand',
    body: editFilesSchema,
    response: branchSchema,
  },
} satisfies RouteTable

export type TranscriptEntry = z.infer<typeof transcriptEntrySchema>
export type TranscriptPage = z.infer<typeof transcriptPageSchema>
export type DiffHunk = z.infer<typeof diffHunkSchema>
export type ChangedFile = z.infer<typeof changedFileSchema>
export type Changes = z.infer<typeof changesSchema>
export type ChangesQuery = z.infer<typeof changesQuerySchema>
export type Directory = z.infer<typeof directorySchema>
export type FileContent = z.infer<typeof fileContentSchema>
export type PathStat = z.infer<typeof pathStatSchema>
export type Blame = z.infer<typeof blameSchema>
export type RewriteStep = z.infer<typeof rewriteStepSchema>
export type EditFiles = z.infer<typeof editFilesSchema>
