import {
  claimAt,
  countCheckRetries,
  describeOutcome,
  mayCorrect,
  promptDraft,
  reportCheck,
} from '@anabranch/conversation'
import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  type CheckOutcome,
  hasPassed,
  type Result,
  type Verdict,
} from '@anabranch/core'
import type { Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import { appendStep } from '../steps/append.ts'
import { runCheck } from './check.ts'
import { inspectClaim } from './claim.ts'

const CARRY_OUT = { label: 'carry out', prompt: 'Carry out your plan.' }

const FIX_THE_CHECK =
  'Find the cause and mend it, without weakening the check. It runs again when you end your turn. If it cannot pass, finish as failed and say why.'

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
  if (claim.verdict !== 'done') return result
  if (branch.options.plan) return { ...result, options: claim.options?.length ? claim.options : [CARRY_OUT] }
  const check = await checkHead(kernel, branch, signal)
  if (!check || hasPassed(check)) return { ...result, check }
  const { checkRetries } = optionsOf(kernel, branch)
  const retry = countCheckRetries(head) + 1
  if (retry <= checkRetries) {
    appendStep(kernel, id, {
      ...promptDraft({
        origin: 'engine',
        text: `${reportCheck(kernel.store.objects, check)}\n${FIX_THE_CHECK}`,
      }),
      name: `The check failed: retry ${retry} of ${checkRetries}`,
      detail: { origin: 'engine', checkRetry: true },
    })
    return undefined
  }
  return { ...result, verdict: 'failed', check, reason: checkFailed(check).toJSON() }
}

async function checkHead(kernel: Kernel, branch: BranchRecord, signal: AbortSignal) {
  const { check } = optionsOf(kernel, branch)
  if (check === null) return undefined
  kernel.events.begin(branch, 'checking', check)
  return runCheck(kernel, kernel.store.steps.get(branch.head), {
    command: check,
    owner: branch,
    branch: branch.id,
    signal,
    onOutput: (text) => kernel.events.append(branch, text),
    onQueued: () => kernel.events.queue(branch),
  })
}

function checkFailed(check: CheckOutcome) {
  return new AnabranchError('check-failed', describeOutcome(check), {
    hint: 'Read its output, then send the branch a correction or retry it.',
  })
}
