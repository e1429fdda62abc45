import { AnabranchError, type ObjectReader, type StepRecord } from '@anabranch/core'
import { externalAgentSchema } from '@anabranch/core/api'
import { parseJson } from '@anabranch/transcripts'
import * as z from 'zod'

/** Relative to Claude Code's own folder. A log may come from an archive, so no other place is allowed. */
export const SIDE_FILE_PATH = /^projects\/[\w-]+\/[\w-]+\/tool-results\/[\w-][\w.-]*$/

const sideFileSchema = z.object({ path: z.string().regex(SIDE_FILE_PATH), text: z.string() })

/** What a step's `detail.log` names. An agent's log is that of each step in a history, joined. */
const stepLogSchema = z.object({
  agent: externalAgentSchema,
  /** The log begins here, and earlier steps add nothing to it. */
  first: z.literal(true).optional(),
  entries: z.array(z.record(z.string(), z.unknown())),
  /** Long outputs, which the entries name by their path. */
  files: z.array(sideFileSchema).optional(),
})

export type SideFile = z.infer<typeof sideFileSchema>
export type StepLog = z.infer<typeof stepLogSchema>

export function readStepLog(objects: ObjectReader, { detail, name }: StepRecord): StepLog | undefined {
  if (!detail.log) return undefined
  const { data } = stepLogSchema.safeParse(parseJson(Buffer.from(objects.read(detail.log)).toString()))
  if (data) return data
  throw new AnabranchError('invalid-agent-log', `The agent's log at "${name}" cannot be read.`, {
    hint: 'Fork it with the built-in agent, which needs no such log.',
    kind: 'conflict',
  })
}
