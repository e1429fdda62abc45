import * as z from 'zod'
import { branchSchema } from '../schemas/branch.ts'
import { branchIdSchema } from '../schemas/ids.ts'
import {
  conflictDetailSchema,
  fileDraftSchema,
  fileResolutionSchema,
  hunkChoiceSchema,
  knowledgeSchema,
  mergeSchema,
  operationSchema,
} from '../schemas/merge.ts'
import { callerShape, labelSchema, okSchema } from './inputs.ts'
import { changedFileSchema } from './inspect.ts'
import type { RouteTable } from './route.ts'

export * from '../schemas/merge.ts'

const choicesSchema = z.strictObject({
  knowledge: knowledgeSchema.optional(),
  /** Replaces what the sources learned. Null goes back to the text that `knowledge` gives. */
  text: z.string().nullable().optional(),
  /** The side that wins every conflict. Changes that do not conflict still come from all sides. */
  prefer: z.string().nullable().optional(),
  /** Keep every side's lines wherever lines conflict, in branch order. `prefer` then settles the rest. */
  takeAll: z.boolean().optional(),
  /** Merge nothing by syntax, follow no moved folder, and leave a lock file's conflict open. */
  byLine: z.boolean().optional(),
  /** Files that keep their line conflict, though syntax or the rule for lock files would settle it. */
  reopen: z.array(z.string()).optional(),
  requireCheck: z.boolean().optional(),
  newBranch: z.boolean().optional(),
  /** Of the new branch. */
  label: labelSchema.optional(),
  ...callerShape,
})

const landingSchema = z.strictObject({
  /** The `outcome` that was reviewed. If it is no longer the outcome, nothing lands. */
  expect: z.string().optional(),
  /** Land only if the setup command and the check pass. Otherwise it stays pending, and `trial` says why. */
  requireCheck: z.boolean().optional(),
  /**
   * Answer only when the check has run. Otherwise its outcome arrives later, on the merge step. A required check
   * is waited for unless this is false: the merge then stays pending, to be landed once its `trial` has passed.
   */
  awaitCheck: z.boolean().optional(),
  ...callerShape,
})

const startMergeSchema = choicesSchema.extend(landingSchema.shape).extend({
  /** Whole branches, or some of a branch's files and folders. Picking records no ancestry. */
  sources: z
    .array(z.union([z.string(), z.strictObject({ branch: z.string(), paths: z.array(z.string()).min(1) })]))
    .min(1),
  dryRun: z.boolean().optional(),
  /** Keep it pending for review even if it is clean. */
  hold: z.boolean().optional(),
})

const settlingSchema = landingSchema.omit({ expect: true }).extend({
  /** Stay pending even when no conflict is left. */
  hold: z.boolean().optional(),
})

const resolveSchema = settlingSchema.extend({
  path: z.string(),
  /** The `key` of the conflict that was shown, so that a late answer settles nothing else. */
  key: z.string().optional(),
  /** Null opens the conflict again. */
  resolution: z.union([fileResolutionSchema, z.strictObject({ takeAll: z.literal(true) })]).nullable(),
})

const saveDraftSchema = z.strictObject({ path: z.string(), key: z.string(), draft: fileDraftSchema })

const trySchema = z.strictObject({
  /** Run it although it has already run on these files. */
  again: z.boolean().optional(),
  ...callerShape,
})

const mendSchema = z.strictObject({ instruction: z.string().optional(), ...callerShape })

/** A file that forks of one step have changed in different ways. */
const overlapSchema = z.object({ path: z.string(), branches: z.array(branchIdSchema) })

const pairSchema = z.object({
  branches: z.array(branchIdSchema),
  /** Empty if the two merge cleanly. */
  conflicts: z.array(z.string()),
})

const proposeSchema = z.strictObject({
  /** Left out, the agent takes on every open conflict. */
  path: z.string().optional(),
  /** With `path`: the hunks that are already decided, and null for each that is the agent's. */
  hunks: z.array(hunkChoiceSchema.nullable()).optional(),
  instruction: z.string().optional(),
  ...callerShape,
})

const combineSchema = z.strictObject({
  sources: z.array(z.string()).min(2),
  instruction: z.string().optional(),
  label: labelSchema.optional(),
  ...callerShape,
})

/** One operation by id, or the latest of a run, or of a project's runs. A null project means the runs without one. */
const operationScopeSchema = z.union([
  z.strictObject({ operation: z.int() }),
  z.strictObject({ run: z.string() }),
  z.strictObject({ project: z.string().nullable() }),
])

export const mergeRoutes = {
  'POST /branches/:branch/merges': {
    summary: 'Merge branches into this one. With conflicts, the merge stays pending',
    body: startMergeSchema,
    response: mergeSchema,
  },
  'GET /runs/:run/merges': {
    summary: 'List pending merges, oldest first',
    response: z.array(mergeSchema.pick({ id: true, target: true }).extend({ title: z.string() })),
  },
  'GET /merges/:merge': {
    summary: "Get a merge. A pending one is worked out against the target's present head",
    response: mergeSchema,
  },
  'PATCH /merges/:merge': { summary: 'Change a pending merge', body: choicesSchema, response: mergeSchema },
  'DELETE /merges/:merge': { summary: 'Abandon a pending merge', response: okSchema },
  'POST /merges/:merge/land': { summary: 'Land a pending merge', body: landingSchema, response: mergeSchema },
  'GET /merges/:merge/changes': {
    summary: 'List the lines that a merge changes in its target',
    query: z.object({ path: z.string().optional() }),
    response: z.array(changedFileSchema),
  },
  'GET /merges/:merge/conflict': {
    summary: 'Get the sides and hunks of a conflict',
    query: z.object({ path: z.string() }),
    response: conflictDetailSchema,
  },
  'POST /merges/:merge/resolutions': {
    summary: 'Resolve a file. The last one lands the merge',
    body: resolveSchema,
    response: mergeSchema,
  },
  'POST /merges/:merge/drafts': {
    summary: 'Keep unfinished work on a conflict. The file is open until it is resolved again',
    body: saveDraftSchema,
    response: okSchema,
  },
  'POST /merges/:merge/trial': {
    summary: 'Start the setup command and the check on the merged files, without landing them',
    body: trySchema,
    response: mergeSchema,
  },
  'POST /merges/:merge/mend': {
    summary: 'Fork the target onto a merge whose trial failed, and ask it to make the check pass',
    body: mendSchema,
    response: branchSchema,
  },
  'GET /runs/:run/overlaps': {
    summary: 'List the files that forks of one step both changed, while any of those forks still works',
    response: z.array(overlapSchema),
  },
  'GET /runs/:run/pairs': {
    summary: 'Tell which pairs of some branches merge cleanly. Separate the branches with commas',
    query: z.object({ branches: z.string() }),
    response: z.array(pairSchema),
  },
  'POST /merges/:merge/proposal': {
    summary: 'Ask an agent to settle conflicts on a branch of its own',
    body: proposeSchema,
    response: branchSchema,
  },
  'POST /merges/:merge/proposal/accept': {
    summary: "Take the agent's version of one conflicting file, or of all",
    body: settlingSchema.extend({ path: z.string().optional() }),
    response: mergeSchema,
  },
  'POST /combinations': {
    summary: 'Fork where some branches part, and have the model write one version from theirs',
    body: combineSchema,
    response: branchSchema,
  },
  'GET /operations': {
    summary: 'List what can be undone and redone, the next of each first',
    query: z.object({
      run: z.string().optional(),
      project: z.string().optional(),
      /** Without it, the latest 50 of each. */
      all: z.stringbool().optional(),
    }),
    response: z.object({
      undo: z.array(operationSchema),
      redo: z.array(operationSchema),
      /** With `run`: the label of a branch that was deleted after the next undo was done. */
      deleted: z.string().optional(),
    }),
  },
  'GET /operations/:operation/files': {
    summary: "List the files in the project's folder that undoing or redoing an operation would write",
    response: z.array(z.string()),
  },
  'POST /undo': { summary: 'Undo an operation', body: operationScopeSchema, response: operationSchema },
  'POST /redo': { summary: 'Redo an operation', body: operationScopeSchema, response: operationSchema },
} satisfies RouteTable

export type MergeChoices = z.infer<typeof choicesSchema>
export type MergeLanding = z.infer<typeof landingSchema>
export type MergeSettling = z.infer<typeof settlingSchema>
export type StartMerge = z.infer<typeof startMergeSchema>
export type SaveDraft = z.infer<typeof saveDraftSchema>
export type TryMerge = z.infer<typeof trySchema>
export type MendMerge = z.infer<typeof mendSchema>
export type Overlap = z.infer<typeof overlapSchema>
export type MergePair = z.infer<typeof pairSchema>
export type ResolveConflict = z.infer<typeof resolveSchema>
export type Propose = z.infer<typeof proposeSchema>
export type Combine = z.infer<typeof combineSchema>
export type OperationScope = z.infer<typeof operationScopeSchema>
