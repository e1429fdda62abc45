// An archive is gzipped JSON lines: a header, the objects, the run's records, and a checksum of them all.
// Whatever a line refers to comes before it. It names no path on any disk.
import type { BranchRecord, StepRecord } from '@anabranch/core'
import {
  branchOptionsSchema,
  branchStatusSchema,
  changeCountsSchema,
  checkOutcomeSchema,
  fileDraftSchema,
  fileResolutionSchema,
  hashSchema,
  knowledgeSchema,
  mergeSchema,
  originSchema,
  resultSchema,
  runOptionsSchema,
  stepDetailSchema,
  stepKindSchema,
  usageSchema,
} from '@anabranch/core/api'
import type { MergeRecord } from '@anabranch/store'
import * as z from 'zod'

export const ARCHIVE_VERSION = 1

/** A larger object is written in pieces, so that no line is long. */
export const PIECE_BYTES = 3 * 2 ** 20

// Ids become folder names, so they are held to letters and digits.
const id = z.string().regex(/^[0-9a-z]{8,40}$/)
const runId = id.brand<'RunId'>()
const branchId = id.brand<'BranchId'>()
const stepId = id.brand<'StepId'>()
const time = z.int().min(0).max(1e14)
const tokens = z.int().nonnegative()
const instruction = z.object({
  origin: originSchema,
  text: z.string(),
  blocks: z.array(z.looseObject({ type: z.enum(['text', 'image']) })).optional(),
})

/** What an object is to its users, and so how it is checked. */
const roleSchema = z.enum(['data', 'chunk', 'listing', 'content', 'settings'])

export const objectLineSchema = z.object({
  role: roleSchema,
  hash: hashSchema,
  /** Once unpacked. */
  size: z.int().nonnegative(),
  /** A list of chunks comes right after those chunks, all of them and in order. */
  encoding: z.enum(['raw', 'deflate', 'chunks']),
  base64: z.string(),
  /** The next line holds more of it. */
  more: z.literal(true).optional(),
})

const merge = z.object({
  id: id.brand<'MergeId'>(),
  run: runId,
  target: branchId,
  sources: z.array(
    z.object({
      branch: branchId,
      head: stepId,
      paths: z.array(z.string()).nullable(),
      summary: z.string().nullable(),
    }),
  ),
  newBranch: z.boolean(),
  label: z.string().nullable(),
  knowledge: knowledgeSchema,
  text: z.string().nullable(),
  prefer: branchId.nullable(),
  takeAll: z.boolean().optional(),
  byLine: z.boolean().optional(),
  reopen: z.array(z.string()).optional(),
  requireCheck: z.boolean().optional(),
  otherTexts: z.partialRecord(knowledgeSchema, z.string()).optional(),
  drafts: z.array(z.object({ path: z.string(), key: z.string(), draft: fileDraftSchema })).optional(),
  resolutions: z.array(
    z.object({
      path: z.string(),
      key: z.string(),
      by: z.enum(['agent', 'person']),
      resolution: fileResolutionSchema,
    }),
  ),
  proposal: z
    .object({
      branch: branchId,
      start: hashSchema,
      conflicts: z.array(z.object({ path: z.string(), key: z.string() })),
    })
    .nullable(),
  landed: mergeSchema.nullable(),
})

export const RECORD_SCHEMAS = {
  run: z.object({
    id: runId,
    title: z.string(),
    startTree: hashSchema,
    options: runOptionsSchema,
    scripted: z.boolean(),
    createdAt: time,
  }),
  step: z.object({
    id: stepId,
    run: runId,
    branch: branchId,
    parent: stepId.nullable(),
    base: stepId.nullable(),
    merged: z.array(stepId),
    kind: stepKindSchema,
    name: z.string(),
    depth: z.int().min(1),
    content: hashSchema,
    tree: hashSchema,
    layers: z.null(),
    settings: hashSchema,
    reads: z.array(z.string()),
    detail: stepDetailSchema,
    checksum: hashSchema,
    createdAt: time,
  }),
  branch: z.object({
    id: branchId,
    run: runId,
    number: z.string().regex(/^\d{1,9}(\.\d{1,9})*$/),
    label: z.string(),
    parent: branchId.nullable(),
    forkedFrom: stepId.nullable(),
    head: stepId,
    status: branchStatusSchema,
    result: resultSchema.nullable(),
    /** The head that the result was given for, if the branch has moved since. */
    resultStep: stepId.optional(),
    origin: originSchema,
    call: z.string().nullable(),
    instruction: instruction.nullable(),
    inbox: z.array(instruction),
    settings: hashSchema,
    options: branchOptionsSchema,
    inFlight: z.string().nullable(),
    changes: changeCountsSchema.nullable(),
    archived: z.boolean(),
    hidden: z.boolean(),
    createdAt: time,
    activeMs: tokens,
  }),
  spend: z.object({
    run: runId,
    branch: branchId,
    step: stepId.nullable(),
    model: z.string(),
    usage: usageSchema.extend({ input: tokens, output: tokens, cacheRead: tokens, cacheWrite: tokens }),
    costUsd: z.number().nonnegative().nullable(),
    savedUsd: z.number().nullable(),
    imported: z.boolean(),
    createdAt: time,
  }),
  result: z.object({ branch: branchId, step: stepId, result: resultSchema }),
  check: z.object({ step: stepId, outcome: checkOutcomeSchema }),
  mark: z.object({ step: stepId, alias: z.string().optional(), bookmarked: z.boolean().optional() }),
  merge,
}

type Checked = { [Type in keyof typeof RECORD_SCHEMAS]: z.infer<(typeof RECORD_SCHEMAS)[Type]> }

/** Fails to compile if the store's record gains a field that the archive would lose. */
type Covers<Stored, _Archived extends Record<keyof Stored, unknown>> = Stored

export type RecordValues = Omit<Checked, 'step' | 'branch' | 'merge'> & {
  step: Covers<StepRecord, Checked['step']>
  branch: Covers<Omit<BranchRecord, 'approval'>, Checked['branch']> & Pick<Checked['branch'], 'resultStep'>
  merge: Covers<MergeRecord, Required<Checked['merge']>>
}

export type ArchiveRecord = {
  [Type in keyof RecordValues]: { type: Type; value: RecordValues[Type] }
}[keyof RecordValues]

export type Role = z.infer<typeof roleSchema>
