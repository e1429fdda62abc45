import * as z from 'zod'
import { branchOptionsSchema, branchSchema } from '../schemas/branch.ts'
import { errorBodySchema } from '../schemas/outcomes.ts'
import { externalAgentSchema } from '../schemas/settings.ts'
import {
  callerOriginSchema,
  callerShape,
  labelSchema,
  modelSelectionShape,
  okSchema,
  paramsSchema,
} from './inputs.ts'
import type { RouteTable } from './route.ts'

/** Agents read these descriptions too. */
export const delegatedTaskSchema = z.object({
  prompt: z.string(),
  label: labelSchema.optional().describe('A name of a word or two.'),
  artifacts: z.array(z.string().min(1)).optional().describe('Files that must exist when it ends.'),
  schema: z.record(z.string(), z.unknown()).optional().describe('A JSON Schema for its structured output.'),
  check: z
    .string()
    .trim()
    .min(1)
    .nullable()
    .optional()
    .describe('A shell command that must pass for it to count as done.'),
})

const addRootSchema = z.strictObject({
  prompt: z.string(),
  label: labelSchema.optional(),
  params: paramsSchema.optional(),
  origin: callerOriginSchema,
  options: branchOptionsSchema.optional(),
  ...modelSelectionShape,
  ...callerShape,
})

const onboardSchema = z.strictObject({
  tasks: z.array(delegatedTaskSchema.strict()).min(1),
  origin: callerOriginSchema,
  ...callerShape,
})

const installedAgentSchema = z.object({
  agent: externalAgentSchema,
  /** Null where it cannot be run, and `problem` then says why. */
  version: z.string().nullable(),
  isTested: z.boolean(),
  problem: errorBodySchema.nullable(),
})

export const agentRoutes = {
  'POST /agents/list': {
    summary: 'Tell which of Claude Code and Codex the caller can run',
    body: z.strictObject(callerShape),
    response: z.array(installedAgentSchema),
  },
  'POST /runs/:run/branches': {
    summary: "Add a root: a fresh agent on the run's first files",
    body: addRootSchema,
    response: branchSchema,
  },
  'POST /steps/:step/onboarding': {
    summary: 'Brief a fresh agent by one interview, then fork it per task. Answers once those forks start',
    body: onboardSchema,
    response: z.array(branchSchema),
  },
  'POST /runs/:run/lease': {
    summary: "Hold a response open. When the caller hangs up, the run's script branches are stopped",
    response: 'bytes',
  },
  'POST /runs/:run/stop-script': { summary: "Stop the run's script branches", response: okSchema },
  'POST /branches/:branch/release': { summary: "Let a branch's context leave memory", response: okSchema },
} satisfies RouteTable

export type DelegatedTask = z.infer<typeof delegatedTaskSchema>
export type InstalledAgent = z.infer<typeof installedAgentSchema>
export type AddRoot = z.infer<typeof addRootSchema>
export type Onboard = z.infer<typeof onboardSchema>
