import { AnabranchError, type BranchRecord, type Files, type Result } from '@anabranch/core'
import { verdictSchema } from '@anabranch/core/api'
import { hashBytes } from '@anabranch/store/codec'
import * as z from 'zod'
import { outputProblem } from '../branches/output-schema.ts'
import { scopeOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { LIMITS } from '../limits.ts'
import { type LoadedStep, lineage } from '../record/history.ts'
import { isCallersFault } from '../tools/tool.ts'

/** What a model says of its own work, through `finish` or by ending its turn. */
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
})

export type Claim = z.infer<typeof claimSchema>

/** Takes the artifacts' checksums, and says what keeps a claim of `done` from being true. */
export async function inspectClaim(engine: Engine, branch: BranchRecord, files: Files, claim: Claim) {
  const view = engine.workspace.view(scopeOf(engine, branch), files)
  const found = new Map<string, string>()
  const missing: string[] = []
  for (const given of new Set([...(branch.options.artifacts ?? []), ...(claim.artifacts ?? [])])) {
    try {
      const { path, bytes } = await view.read(given)
      found.set(path, hashBytes(bytes))
    } catch (error) {
      if (!isCallersFault(error)) throw error
      missing.push(given)
    }
  }
  const artifacts: Result['artifacts'] = Array.from(found, ([path, sha256]) => ({ path, sha256 }))
  if (claim.verdict !== 'done') return { artifacts }
  if (missing.length > 0) {
    const problem = new AnabranchError(
      'missing-artifact',
      `A declared artifact is missing: ${missing.join(', ')}.`,
      {
        hint: 'Write it and call finish, or call finish with the verdict "failed" and say why.',
      },
    )
    return { artifacts, problem }
  }
  return {
    artifacts,
    problem: branch.options.schema && (await outputProblem(branch.options.schema, claim.output)),
  }
}

/** Whether the model has tries left, counting its corrections since it was last given a task. */
export function mayCorrect(head: LoadedStep): boolean {
  let corrections = 0
  for (const { record } of lineage(head)) {
    if (record.kind === 'prompt' && record.detail.origin !== 'engine') break
    const refusedFinish = record.detail.tool === 'finish' && record.detail.failed
    if (record.kind === 'prompt' || refusedFinish) corrections++
  }
  return corrections < LIMITS.corrections
}
