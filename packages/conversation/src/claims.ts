import { textOf } from '@anabranch/core'
import { planOptionSchema, verdictSchema } from '@anabranch/core/api'
import * as z from 'zod'
import { callOf } from './calls.ts'
import { type LoadedStep, lineage } from './history.ts'

/** How often a missing artifact or a bad output goes back to the model before the branch fails. */
const CORRECTIONS = 3

/** The name of the call by which an agent makes a claim, under any driver. */
export const FINISH = 'finish'

/** What an agent says of its own work, through `finish` or by ending its turn. */
export const claimSchema = z.object({
  verdict: verdictSchema.describe(
    'done: the task is complete. failed: it cannot be done. blocked: you need an answer.',
  ),
  summary: z
    .string()
    .describe(
      'What you did and learned, for a reader who has not seen this conversation. If blocked, your question.',
    ),
  output: z.unknown().optional().describe('Structured output, when the task gives a schema for it.'),
  artifacts: z.array(z.string()).optional().describe('Paths of the files that are the result of the task.'),
  options: z.array(planOptionSchema).max(8).optional().describe('In plan mode: the ways to do the task.'),
})

export type Claim = z.infer<typeof claimSchema>

export function claimAt(final: LoadedStep): Claim {
  if (final.record.kind === 'tool') return claimSchema.parse(callOf(final)?.input)
  const { blocks, output } = final.content()
  return { verdict: 'done', summary: textOf(blocks).trim(), output }
}

/** Whether the agent has tries left, counting its corrections since it was last given a task. */
export function mayCorrect(head: LoadedStep): boolean {
  let corrections = 0
  for (const { record } of lineage(head)) {
    if (record.kind === 'prompt' && (record.detail.origin !== 'engine' || record.detail.checkRetry)) break
    const refusedFinish = record.detail.tool === FINISH && record.detail.failed
    if ((record.kind === 'prompt' && !record.detail.loaded) || refusedFinish) corrections++
  }
  return corrections < CORRECTIONS
}

/** How often a failed check has gone back to the agent since it was last given a task. */
export function countCheckRetries(head: LoadedStep): number {
  let retries = 0
  for (const { record } of lineage(head)) {
    if (record.kind === 'prompt' && record.detail.origin !== 'engine') break
    if (record.detail.checkRetry) retries++
  }
  return retries
}
