import * as z from 'zod'
import { branchSchema, sharedOptionsSchema } from '../schemas/branch.ts'
import { branchIdSchema, runIdSchema, stepIdSchema } from '../schemas/ids.ts'
import { checkOutcomeSchema, errorBodySchema } from '../schemas/outcomes.ts'
import { callerShape, modelSelectionShape, okSchema } from './inputs.ts'
import type { RouteTable } from './route.ts'

/** What is left out comes from the branch's options. */
const checkOverridesSchema = z.strictObject({
  command: sharedOptionsSchema.shape.check.unwrap().optional(),
  repeat: sharedOptionsSchema.shape.repeat.optional(),
  network: z.boolean().optional(),
  ...callerShape,
})

const startChecksSchema = checkOverridesSchema.extend({
  /** Of one run. A branch means its head, and the first one's options fill in what is left out. */
  steps: z.array(z.string()).min(1).max(1000),
})

const startBisectSchema = checkOverridesSchema.extend({
  /** A step of the branch's history. Those before it are left alone. */
  from: z.string().optional(),
})

const findingSchema = z.object({
  /** `broke`: `step` fails, and the files before it pass. `fails-at-start`: no step passes, and `step` is the first. */
  kind: z.enum(['broke', 'fails-at-start', 'passes-at-head']),
  step: stepIdSchema,
  check: checkOutcomeSchema,
})

/** Checks that run outside any branch. A job is kept in memory only, and its outcomes are recorded on the steps. */
const checkJobSchema = z.object({
  /** While a check repeats, `progress` events for the task `<id>:<step>` count its runs. */
  id: z.string(),
  run: runIdSchema,
  kind: z.enum(['steps', 'bisect']),
  /** The branch that is bisected. */
  branch: branchIdSchema.nullable(),
  command: z.string(),
  repeat: z.number(),
  status: z.enum(['running', 'ended', 'stopped', 'failed']),
  /** The steps that are being checked or wait for it. */
  pending: z.array(stepIdSchema),
  /** In the order that they ended. */
  checked: z.array(z.object({ step: stepIdSchema, check: checkOutcomeSchema })),
  finding: findingSchema.nullable(),
  error: errorBodySchema.nullable(),
})

const askJudgeSchema = z.strictObject({
  branches: z.array(z.string()).min(2).max(50),
  /** What matters most, in the user's words. */
  criteria: z.string().optional(),
  ...modelSelectionShape,
  ...callerShape,
})

/** The `output` of a judge's result: by branch number, its place from 1 and why. */
export type JudgeOutput = { ranking: Record<string, { rank: number; reason: string }> }

export const compareRoutes = {
  'POST /checks': {
    summary: "Start running a check on some steps' files",
    body: startChecksSchema,
    response: checkJobSchema,
  },
  'POST /branches/:branch/bisect': {
    summary: 'Start looking for the step that made a check fail',
    body: startBisectSchema,
    response: checkJobSchema,
  },
  'GET /runs/:run/checks': {
    summary: 'List running and recent check jobs, oldest first',
    response: z.array(checkJobSchema),
  },
  'GET /checks/:job': { summary: 'Get a check job', response: checkJobSchema },
  'POST /checks/:job/stop': { summary: 'Stop a check job', response: checkJobSchema },
  'DELETE /checks/:job': {
    summary: 'Stop and forget a check job. What it recorded stays',
    response: okSchema,
  },
  'POST /judgements': {
    summary: 'Fork where some branches part, and have the model rank them',
    body: askJudgeSchema,
    response: branchSchema,
  },
} satisfies RouteTable

export type CheckOverrides = z.infer<typeof checkOverridesSchema>
export type StartChecks = z.infer<typeof startChecksSchema>
export type StartBisect = z.infer<typeof startBisectSchema>
export type BisectFinding = z.infer<typeof findingSchema>
export type CheckJob = z.infer<typeof checkJobSchema>
export type AskJudge = z.infer<typeof askJudgeSchema>
