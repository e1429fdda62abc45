import type { Branch, CheckOutcome } from '@anabranch/core'
import { GitFork, GitMerge, Play, RotateCcw } from 'lucide-react'
import { AppliedMark } from '../apply/AppliedMark.tsx'
import { checkOfHead, passed } from '../data/checks.ts'
import { blockedByBudget } from '../models/budget.ts'
import { RaiseBudget } from '../models/RaiseBudget.tsx'
import { resumeBranch, retryBranch, wasCutShort } from '../state/branch-actions.ts'
import { composeAtTip } from '../state/composer-request.ts'
import { useGraphPart } from '../state/open-run.ts'
import { PlanOptions } from '../transcript/PlanOptions.tsx'
import { ActionButton, Button } from '../ui/Button.tsx'
import { ChangeCounts } from '../ui/ChangeCounts.tsx'
import { Sentence } from '../ui/Sentence.tsx'
import { stateOf } from '../ui/status.tsx'
import { plainText } from './plain-text.ts'
import type { TipData } from './TipCard.tsx'

/** More than the card can show. */
const LONGEST = 500

function summaryOf({ status, result }: Branch): string {
  if (result) return plainText(result.summary.slice(0, LONGEST))
  if (status === 'interrupted')
    return 'The server stopped while this branch was at work. Every recorded step is safe.'
  return 'Everything up to here is kept.'
}

export function ResultBody({ branch, mergedInto }: Pick<TipData, 'branch' | 'mergedInto'>) {
  const check = useGraphPart((graph) => checkOfHead(graph, branch))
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
        <p title={result.reason.hint} className="line-clamp-3 text-xs wrap-anywhere text-muted">
          <Sentence text={result.reason.hint} />
        </p>
      )}
      {(changed || check) && (
        <p className="flex flex-wrap justify-between gap-x-2 text-xs">
          {changed && <ChangeCounts {...changes} />}
          {check && <CheckSummary check={check} />}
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

function CheckSummary({ check }: { check: CheckOutcome }) {
  const { passes, runs, command } = check
  return (
    <span title={command} className={passed(check) ? 'text-done' : 'text-failed'}>
      {runs > 1 ? `check: ${passes} of ${runs}` : `check ${passed(check) ? 'passed' : 'failed'}`}
    </span>
  )
}

function NextActions({ branch }: { branch: Branch }) {
  const state = stateOf(branch)
  if (blockedByBudget(branch)) return <RaiseBudget branch={branch} />
  if (state === 'done') return null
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
