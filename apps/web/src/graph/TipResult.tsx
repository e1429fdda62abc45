import { type Branch, type CheckOutcome, hasPassed } from '@anabranch/core'
import { clsx } from 'clsx'
import { GitFork, GitMerge, Play, RotateCcw } from 'lucide-react'
import { AppliedMark } from '../apply/AppliedMark.tsx'
import { useHeadChecks } from '../checks/head-checks.ts'
import { blockedByBudget } from '../models/budget.ts'
import { RaiseBudget } from '../models/RaiseBudget.tsx'
import { resumeBranch, retryBranch, wasCutShort } from '../state/branch-actions.ts'
import { composeAtTip } from '../state/composer-request.ts'
import { PlanOptions } from '../transcript/PlanOptions.tsx'
import { ActionButton, Button } from '../ui/Button.tsx'
import { ChangeCounts } from '../ui/ChangeCounts.tsx'
import { hintOf } from '../ui/hints.ts'
import { Sentence } from '../ui/Sentence.tsx'
import { stateOf } from '../ui/status.tsx'
import { plainText } from './plain-text.ts'
import type { TipData } from './TipCard.tsx'

/** More than the card can show. */
const LONGEST = 500
const MOST_CHECKS = 2

function summaryOf({ status, result }: Branch): string {
  if (result) return plainText(result.summary.slice(0, LONGEST))
  if (status === 'interrupted')
    return 'The server stopped while this branch was at work. Every recorded step is safe.'
  return 'Everything up to here is kept.'
}

export function ResultBody({ branch, mergedInto }: Pick<TipData, 'branch' | 'mergedInto'>) {
  const { check, otherChecks } = useHeadChecks(branch)
  const { result, changes } = branch
  const summary = summaryOf(branch)
  const changed = changes !== null && changes.files > 0
  return (
    <>
      {summary && (
        <p dir="auto" className="line-clamp-5 wrap-anywhere">
          {summary}
        </p>
      )}
      {result?.reason && !blockedByBudget(branch) && (
        <p title={hintOf(result.reason)} className="line-clamp-3 text-xs wrap-anywhere text-muted">
          <Sentence text={hintOf(result.reason)} />
        </p>
      )}
      {result?.filesChangedSince && <p className="text-xs text-attention">The files have changed since.</p>}
      {changed && (
        <p className="text-xs">
          <ChangeCounts {...changes} />
        </p>
      )}
      {check && <CheckSummary own check={check} />}
      {otherChecks.slice(0, MOST_CHECKS).map((other) => (
        <CheckSummary key={other.command} check={other} />
      ))}
      {branch.queued.length > 0 && (
        <p dir="auto" className="line-clamp-2 text-xs wrap-anywhere text-attention">
          Not read yet: {plainText(branch.queued.join(' ').slice(0, LONGEST))}
        </p>
      )}
      {mergedInto && (
        <p className="flex items-center gap-1.5 text-xs text-muted">
          <GitMerge />
          <span className="truncate">Merged into {mergedInto}</span>
        </p>
      )}
      <AppliedMark branch={branch} />
      <PlanOptions branch={branch} brief />
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        <NextActions branch={branch} />
      </div>
    </>
  )
}

function CheckSummary({ check, own = false }: { check: CheckOutcome; own?: boolean }) {
  const { passes, runs, command } = check
  const outcome = runs > 1 ? `${passes} of ${runs}` : hasPassed(check) ? 'passed' : 'failed'
  return (
    <p className="flex items-baseline justify-between gap-2 text-xs">
      <code title={command} className="truncate text-xs text-muted">
        {command}
      </code>{' '}
      <span className={clsx('shrink-0', hasPassed(check) ? 'text-done' : 'text-failed')}>
        {own ? `check${runs > 1 ? ':' : ''} ${outcome}` : outcome}
      </span>
    </p>
  )
}

function NextActions({ branch }: { branch: Branch }) {
  const state = stateOf(branch)
  if (blockedByBudget(branch)) return <RaiseBudget branch={branch} />
  if (state === 'done' || state === 'changed' || state === 'answered') return null
  const reason = branch.result?.reason
  if (state === 'blocked' && !reason) {
    return (
      <>
        <Button onClick={() => composeAtTip(branch, { mode: 'send' })}>Answer</Button>
        <Button
          icon={GitFork}
          onClick={() => composeAtTip(branch, { mode: 'fork', variants: ['Yes.', 'No.'] })}
        >
          Try both
        </Button>
      </>
    )
  }
  return (
    <>
      {wasCutShort(branch) && (
        <ActionButton icon={Play} action={() => resumeBranch(branch)}>
          Resume
        </ActionButton>
      )}
      <ActionButton icon={RotateCcw} action={() => retryBranch(branch)}>
        Retry
      </ActionButton>
    </>
  )
}
