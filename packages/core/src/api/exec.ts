import * as z from 'zod'
import { branchIdSchema, runIdSchema, stepIdSchema } from '../schemas/ids.ts'
import { changeCountsSchema, errorBodySchema, noticeSchema } from '../schemas/outcomes.ts'
import { stepSchema } from '../schemas/step.ts'
import { callerShape, okSchema } from './inputs.ts'
import type { RouteTable } from './route.ts'

const startExecSchema = z.strictObject({
  /** Of one run. A branch means its head. */
  steps: z.array(z.string()).min(1).max(100),
  command: z.string().max(100_000).regex(/\S/, 'Give a command'),
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  /** By default, as the step's branch has it. */
  network: z.boolean().optional(),
  ...callerShape,
})

/** The command on one step's files. */
const execTargetSchema = z.object({
  step: stepIdSchema,
  /** The branch that the step was named through, or that recorded it. */
  branch: branchIdSchema,
  /** `failed` means that it could not be run, and `error` says why. */
  status: z.enum(['queued', 'running', 'exited', 'timed-out', 'stopped', 'failed']),
  exitCode: z.number().nullable(),
  durationMs: z.number().nullable(),
  /** What it did to the tracked files. Null until it ends. */
  changes: changeCountsSchema.nullable(),
  /** It changed a file, tracked or ignored, so there is something to keep. */
  wrote: z.boolean(),
  notices: z.array(noticeSchema),
  error: errorBodySchema.nullable(),
  /** The `edit` step that holds its writes. */
  kept: stepIdSchema.nullable(),
  /** What it printed since `after`. Of much, the end. */
  output: z.string(),
})

/** A person's command. It is kept in memory only. */
const execSchema = z.object({
  id: z.string(),
  run: runIdSchema,
  command: z.string(),
  timeoutSeconds: z.number(),
  ended: z.boolean(),
  /** Pass it as `after` to wait for what follows. */
  cursor: z.number(),
  targets: z.array(execTargetSchema),
})

export const execRoutes = {
  'POST /execs': {
    summary: "Start a command on some steps' files, without asking a model",
    body: startExecSchema,
    response: execSchema,
  },
  'GET /execs/:exec': {
    summary: 'Get a command and its output. With `after`, wait for what is new since that cursor',
    query: z.object({ after: z.coerce.number().int().min(0).optional() }),
    response: execSchema,
  },
  'POST /execs/:exec/stop': { summary: 'Stop a command, and all that it started', response: okSchema },
  'POST /execs/:exec/keep': {
    summary:
      'Record what a command wrote as an edit step: on the branch if it rests at that step, else on a fork',
    body: z.strictObject({ target: z.number().int().min(0) }),
    response: stepSchema,
  },
  'DELETE /execs/:exec': { summary: 'Stop a command, and throw away what was not kept', response: okSchema },
} satisfies RouteTable

export type StartExec = z.infer<typeof startExecSchema>
export type ExecTarget = z.infer<typeof execTargetSchema>
export type Exec = z.infer<typeof execSchema>
