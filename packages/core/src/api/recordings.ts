import * as z from 'zod'
import { branchIdSchema, runIdSchema } from '../schemas/ids.ts'
import { noticeSchema } from '../schemas/outcomes.ts'
import { externalAgentSchema } from '../schemas/settings.ts'
import { callerShape, okSchema } from './inputs.ts'
import type { RouteTable } from './route.ts'

/** What an agent sends to a hook. Both name these fields alike. */
export const hookEventSchema = z.object({
  hook_event_name: z.string(),
  transcript_path: z.string().nullish(),
  cwd: z.string(),
  source: z.string().nullish(),
  agent_id: z
    .string()
    .regex(/^[\w-]+$/)
    .nullish(),
  tool_use_id: z.string().nullish(),
  prompt_id: z.string().nullish(),
  turn_id: z.string().nullish(),
  prompt: z.string().nullish(),
})

const recordingSchema = z.object({
  id: z.string(),
  agent: externalAgentSchema,
  project: z.string(),
  /** In the data folder. It holds what the hooks need, with a token that is good for them alone. */
  hooksFolder: z.string(),
  /** For `attach`: the folder that has the step's files, and the session to resume. */
  attached: z.object({ folder: z.string(), session: z.string() }).optional(),
})

const recorderShape = {
  /** The recording ends when this process does. */
  pid: z.int().positive().optional(),
  ...callerShape,
}

const outcomeSchema = z.object({
  /** Where the last session's last step is. Null if nothing was recorded. */
  run: runIdSchema.nullable(),
  branch: branchIdSchema.nullable(),
  notices: z.array(noticeSchema),
})

export const recordingRoutes = {
  'POST /recordings': {
    summary:
      "Get ready to record an agent's sessions in a project. With no `pid`, the project has one for good",
    body: z.strictObject({ agent: externalAgentSchema, project: z.string(), ...recorderShape }),
    response: recordingSchema,
  },
  'POST /steps/:step/attach': {
    summary:
      "Write a step's files to a folder and its conversation as a session of its agent, to be recorded",
    body: z.strictObject({
      ...recorderShape,
      /** Where each agent keeps its sessions. */
      agentFolders: z.record(externalAgentSchema, z.string()),
      /** The caller will show the folder at the project's own path. */
      isMounted: z.boolean(),
    }),
    response: recordingSchema,
  },
  'POST /recordings/:recording/events': {
    summary: 'Pass on what an agent sent to a hook. It is `late` if the agent has gone on meanwhile',
    body: z.strictObject({ event: hookEventSchema, late: z.boolean(), ...callerShape }),
    response: okSchema,
  },
  'DELETE /recordings/:recording': {
    summary: 'Store the last steps of a recording, and end it',
    response: outcomeSchema,
  },
} satisfies RouteTable

export type HookEvent = z.infer<typeof hookEventSchema>
export type Recording = z.infer<typeof recordingSchema>
export type RecordingOutcome = z.infer<typeof outcomeSchema>
export type StartRecording = z.infer<(typeof recordingRoutes)['POST /recordings']['body']>
export type AttachRequest = z.infer<(typeof recordingRoutes)['POST /steps/:step/attach']['body']>
