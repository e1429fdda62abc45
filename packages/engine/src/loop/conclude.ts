import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  type CheckOutcome,
  type Result,
  textOf,
  type Verdict,
} from '@anabranch/core'
import { environmentOf, optionsOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { appendStep, promptDraft } from '../record/append.ts'
import { callOf } from '../record/calls.ts'
import type { LoadedStep } from '../record/history.ts'
import { runCheck } from './check.ts'
import { type Claim, claimSchema, inspectClaim, mayCorrect } from './claim.ts'

/** The result of a branch that the engine ends, for a reason of its own. */
export const endedBy = (verdict: Verdict, reason: AnabranchError): Result => ({
  verdict,
  summary: reason.message,
  artifacts: [],
  reason: reason.toJSON(),
})

function claimAt(head: LoadedStep): Claim {
  if (head.record.kind === 'tool') return claimSchema.parse(callOf(head)?.input)
  return { verdict: 'done', summary: textOf(head.content().blocks).trim() }
}

/** Judges a branch whose head is final. Returns nothing if it sent the model back to work. */
export async function conclude(
  engine: Engine,
  id: BranchId,
  signal: AbortSignal,
): Promise<Result | undefined> {
  const branch = engine.store.branches.get(id)
  const head = engine.history.at(branch.head)
  const claim = claimAt(head)
  const { artifacts, problem } = await inspectClaim(engine, branch, head.record, claim)
  const result: Result = { verdict: claim.verdict, summary: claim.summary, output: claim.output, artifacts }

  if (problem && mayCorrect(head)) {
    appendStep(engine, id, promptDraft({ origin: 'engine', text: `${problem.message} ${problem.hint}` }))
    return undefined
  }
  if (problem) {
    const reason = { ...problem.toJSON(), hint: 'Send the branch a correction, or retry it.' }
    return { ...result, verdict: 'failed', output: undefined, reason }
  }
  const check = claim.verdict === 'done' ? await checkHead(engine, branch, signal) : undefined
  if (!check || check.passes === check.runs) return { ...result, check }
  return { ...result, verdict: 'failed', check, reason: checkFailed(check).toJSON() }
}

async function checkHead(engine: Engine, branch: BranchRecord, signal: AbortSignal) {
  const { check, repeat, network } = optionsOf(engine, branch)
  if (check === null) return undefined
  engine.live.begin(branch, 'checking', check)
  return runCheck(engine, engine.store.steps.get(branch.head), {
    command: check,
    repeat,
    network,
    branch: branch.id,
    environment: environmentOf(engine, branch),
    signal,
    onOutput: (text) => engine.live.append(branch, text),
  })
}

function checkFailed({ command, runs, passes, exitCode }: CheckOutcome) {
  const ending = exitCode === null ? 'it ran out of time' : `exit ${exitCode}`
  const how = runs > 1 ? `${passes} of ${runs} runs passed` : ending
  return new AnabranchError('check-failed', `The check \`${command}\` did not pass: ${how}.`, {
    hint: 'Read its output, then send the branch a correction or retry it.',
  })
}
