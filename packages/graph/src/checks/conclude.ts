import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  type CheckOutcome,
  type Result,
  type Verdict,
} from '@anabranch/core'
import { environmentOf, type Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import { claimAt, mayCorrect } from '../record/claims.ts'
import { promptDraft } from '../record/drafts.ts'
import { appendStep } from '../steps/append.ts'
import { runCheck } from './check.ts'
import { inspectClaim } from './claim.ts'

/** The result of a branch that the kernel ends, for a reason of its own. */
export const endedBy = (verdict: Verdict, reason: AnabranchError): Result => ({
  verdict,
  summary: reason.message,
  artifacts: [],
  reason: reason.toJSON(),
})

/** Judges a branch whose head is final. Returns nothing if it sent the agent back to work. */
export async function conclude(
  kernel: Kernel,
  id: BranchId,
  signal: AbortSignal,
): Promise<Result | undefined> {
  const branch = kernel.store.branches.get(id)
  const head = kernel.history.at(branch.head)
  const claim = claimAt(head)
  const { artifacts, problem } = await inspectClaim(kernel, branch, head.record, claim)
  const result: Result = { verdict: claim.verdict, summary: claim.summary, output: claim.output, artifacts }

  if (problem && mayCorrect(head)) {
    appendStep(kernel, id, promptDraft({ origin: 'engine', text: `${problem.message} ${problem.hint}` }))
    return undefined
  }
  if (problem) {
    const reason = { ...problem.toJSON(), hint: 'Send the branch a correction, or retry it.' }
    return { ...result, verdict: 'failed', output: undefined, reason }
  }
  const check = claim.verdict === 'done' ? await checkHead(kernel, branch, signal) : undefined
  if (!check || check.passes === check.runs) return { ...result, check }
  return { ...result, verdict: 'failed', check, reason: checkFailed(check).toJSON() }
}

async function checkHead(kernel: Kernel, branch: BranchRecord, signal: AbortSignal) {
  const { check, repeat, network } = optionsOf(kernel, branch)
  if (check === null) return undefined
  kernel.events.begin(branch, 'checking', check)
  return runCheck(kernel, kernel.store.steps.get(branch.head), {
    command: check,
    repeat,
    network,
    branch: branch.id,
    environment: environmentOf(kernel, branch),
    signal,
    onOutput: (text) => kernel.events.append(branch, text),
  })
}

function checkFailed({ command, runs, passes, exitCode }: CheckOutcome) {
  const ending = exitCode === null ? 'it ran out of time' : `exit ${exitCode}`
  const how = runs > 1 ? `${passes} of ${runs} runs passed` : ending
  return new AnabranchError('check-failed', `The check \`${command}\` did not pass: ${how}.`, {
    hint: 'Read its output, then send the branch a correction or retry it.',
  })
}
