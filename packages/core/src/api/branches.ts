import * as z from 'zod'
import { branchOptionsSchema, branchSchema } from '../schemas/branch.ts'
import { stepSchema } from '../schemas/step.ts'
import {
  callerOriginSchema,
  callerShape,
  imagesSchema,
  labelSchema,
  modelSelectionShape,
  paramsSchema,
} from './inputs.ts'
import type { RouteTable } from './route.ts'

const resumeRequestSchema = z.strictObject({
  options: branchOptionsSchema.optional(),
  ...modelSelectionShape,
  ...callerShape,
})

const sendSchema = resumeRequestSchema.extend({ prompt: z.string(), images: imagesSchema.optional() })

const forkSchema = resumeRequestSchema.extend({
  variants: z
    .array(
      z.strictObject({
        /** Left out, the fork goes on from the step as it is. */
        prompt: z.string().optional(),
        images: imagesSchema.optional(),
        label: labelSchema.optional(),
        params: paramsSchema.optional(),
        /** In place of the request's. */
        ...modelSelectionShape,
      }),
    )
    .min(1),
  /** Forks per variant. */
  count: z.int().min(1).optional(),
  origin: callerOriginSchema,
  /** A branch with the step in its history, to number and budget the forks under. By default, the step's own. */
  parent: z.string().optional(),
})

const answerApprovalSchema = z.strictObject({
  /** `always` remembers this exact command for the project. */
  decision: z.enum(['once', 'run', 'always', 'deny']),
  /** The `call` of the approval that was shown, so that a late answer approves nothing else. */
  call: z.string(),
  ...callerShape,
})

export const branchRoutes = {
  'GET /branches/:branch': { summary: 'Get a branch', response: branchSchema },
  'PATCH /branches/:branch': {
    summary: 'Rename a branch or change its options',
    body: z.strictObject({ label: labelSchema.optional(), options: branchOptionsSchema.optional() }),
    response: branchSchema,
  },
  'GET /branches/:branch/log': {
    summary: 'List steps from the first to the head',
    response: z.array(stepSchema),
  },
  'POST /branches/:branch/send': {
    summary: 'Continue a branch, answer a blocked one, or steer a running one',
    body: sendSchema,
    response: branchSchema,
  },
  'POST /branches/:branch/stop': { summary: "Stop a branch and its agents' forks", response: branchSchema },
  'POST /branches/:branch/resume': {
    summary: 'Go on from the head',
    body: resumeRequestSchema,
    response: branchSchema,
  },
  'POST /branches/:branch/retry': {
    summary: 'Fork again from the fork point with the same instruction',
    body: resumeRequestSchema.extend({ label: labelSchema.optional() }),
    response: branchSchema,
  },
  'POST /branches/:branch/approval': {
    summary: 'Allow or deny the command that a branch waits on',
    body: answerApprovalSchema,
    response: branchSchema,
  },
  'POST /steps/:step/forks': {
    summary: 'Fork after a step, or after the head of a branch',
    body: forkSchema,
    response: z.array(branchSchema),
  },
} satisfies RouteTable

export type ResumeRequest = z.infer<typeof resumeRequestSchema>
export type Send = z.infer<typeof sendSchema>
export type Fork = z.infer<typeof forkSchema>
export type AnswerApproval = z.infer<typeof answerApprovalSchema>
