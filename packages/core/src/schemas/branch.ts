import * as z from 'zod'
import { isLoopbackName, parseHostPattern } from './hosts.ts'
import { branchIdSchema, runIdSchema, stepIdSchema } from './ids.ts'
import { changeCountsSchema, resultSchema, spendSchema } from './outcomes.ts'
import { IMAGE_NAME, WORKERS } from './placement.ts'
import { agentNameSchema, modelChoiceSchema } from './settings.ts'
import { originSchema } from './step.ts'

export const branchStatusSchema = z.enum(['queued', 'running', 'waiting', 'interrupted', 'stopped', 'ended'])

const hostPatternSchema = z
  .string()
  .max(260)
  .refine(parseHostPattern, 'Give a host such as example.com, *.example.com or example.com:8443, and no URL')
  .refine(
    (text) => !isLoopbackName(parseHostPattern(text)?.host ?? ''),
    'An allowed host cannot be this machine. Only the whole network reaches it',
  )

const variableNameSchema = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "Give a variable's name alone. Its value comes from your environment")
  .refine((name) => !name.startsWith('ANABRANCH_'), "Anabranch's own variables cannot be passed")

/** Options that a run has, and that a branch may override. */
export const sharedOptionsSchema = z.object({
  check: z.string().trim().min(1).nullable(),
  repeat: z.int().min(1).max(1000),
  /** How often a failed check goes back to the agent. Left out, never. */
  checkRetries: z.int().min(0).max(100).optional(),
  network: z.boolean(),
  /** Ask neither before MCP calls nor, where there is no sandbox, before shell commands. */
  autoApprove: z.boolean(),
  /** Runs when a merge or an update changes a dependency manifest. Left out, it is the project's last. */
  setup: z.string().trim().min(1).nullable().optional(),
  /** Hosts that commands reach with the network off. In this list and the next two, a branch adds to its run's. */
  allowHosts: z.array(hostPatternSchema).max(1000).optional(),
  /** Names of variables that commands get. Their values are never stored, and are masked in output. */
  env: z.array(variableNameSchema).max(1000).optional(),
  /** Globs of files that file tools refuse, and whose values are masked in output. */
  hide: z
    .array(
      z
        .string()
        .max(1000)
        .regex(/^(?!!|~\/|\.\.\/).*[^\s/.]/, 'Give a glob of files in the project, such as .env*'),
    )
    .max(1000)
    .optional(),
  /** Allows the package registries that the caller's tools are set up for. */
  allowRegistries: z.boolean().optional(),
  /** Commands run in a container of this image. */
  image: z.string().regex(IMAGE_NAME, "Give an image's name, such as node:22").nullable().optional(),
  /** Commands run in up to so many pods, in kubectl's current context. */
  workers: z.string().regex(WORKERS, 'Give kubernetes:N, for 1 to 200 pods').nullable().optional(),
  /** Whether the project's ignored files may go to a cluster. Left out, it is the project's last answer, or no. */
  sendIgnored: z.boolean().nullable().optional(),
})

/** A branch's budget covers it and its descendants; a run's covers every branch. Null is no limit. */
export const budgetSchema = z.object({
  budgetUsd: z.number().nonnegative().nullable(),
  maxSteps: z.int().min(1).nullable(),
})

export const branchOptionsSchema = sharedOptionsSchema
  .extend(budgetSchema.shape)
  .extend({
    /** Files that must exist when the branch ends. */
    artifacts: z.array(z.string().min(1)).max(1000),
    /** Reads and runs, changes nothing, and ends with `options` to fork. */
    plan: z.boolean(),
    /** A JSON Schema for the `output` of `finish`. */
    schema: z.record(z.string(), z.unknown()),
  })
  .partial()

/** A tool call that waits for a yes before it runs a command. */
const approvalSchema = z.object({
  /** Names what is asked, and goes back with the answer. It is not the tool call's id, which may repeat. */
  call: z.string(),
  command: z.string(),
  /** Set for an MCP tool. `command` is then the call in words, and nothing for a shell. */
  tool: z.string().optional(),
})

export const branchSchema = spendSchema.extend({
  id: branchIdSchema,
  run: runIdSchema,
  number: z.string(),
  label: z.string(),
  head: stepIdSchema,
  forkedFrom: stepIdSchema.nullable(),
  parent: branchIdSchema.nullable(),
  status: branchStatusSchema,
  result: resultSchema.nullable(),
  origin: originSchema,
  /** What it was told when it started. Null for a fork that just went on. */
  instruction: z.string().nullable(),
  /** Messages that it has yet to read. */
  queued: z.array(z.string()),
  approval: approvalSchema.nullable(),
  /** Its head records running services. */
  hasServices: z.boolean().optional(),
  agent: agentNameSchema,
  model: modelChoiceSchema,
  options: branchOptionsSchema,
  /** Against the fork point, as of when it last came to rest. */
  changes: changeCountsSchema.nullable(),
  archived: z.boolean(),
  createdAt: z.number(),
  /** Time at work, up to when it last came to rest. */
  activeMs: z.number(),
})

export type BranchStatus = z.infer<typeof branchStatusSchema>
export type SharedOptions = z.infer<typeof sharedOptionsSchema>
export type BranchOptions = z.infer<typeof branchOptionsSchema>
export type Approval = z.infer<typeof approvalSchema>
export type Branch = z.infer<typeof branchSchema>
