import {
  type Branch,
  counted,
  formatDuration,
  formatSpend,
  isActive,
  type TouchedTest,
  weakens,
} from '@anabranch/core'
import { clsx } from 'clsx'
import { TriangleAlert } from 'lucide-react'
import { PlainText } from '../diff/PlainText.tsx'
import { ApprovalBody } from '../graph/TipApproval.tsx'
import { ActivityLabel, Elapsed, WorkingBody } from '../graph/TipWork.tsx'
import { Markdown } from '../markdown/Markdown.tsx'
import { blockedByBudget } from '../models/budget.ts'
import { RaiseBudget } from '../models/RaiseBudget.tsx'
import { hintOf } from '../ui/hints.ts'
import { Sentence } from '../ui/Sentence.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { StateLabel, stateOf } from '../ui/status.tsx'
import { Clamped } from './Clamped.tsx'

export function InstructionCell({ branch }: { branch: Branch }) {
  if (branch.instruction === null) return <span className="text-muted">None: it went on as it was</span>
  return (
    <Clamped height={76}>
      <PlainText text={branch.instruction} prose />
    </Clamped>
  )
}

export function VerdictCell({ branch, rank }: { branch: Branch; rank: number | undefined }) {
  const state = stateOf(branch)
  const reason = branch.result?.reason
  const checkFailed = reason?.code === 'check-failed'
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-center justify-between gap-2">
        {state === 'running' ? (
          <>
            <ActivityLabel branch={branch.id} />
            <Elapsed branch={branch.id} />
          </>
        ) : (
          <StateLabel state={state}>{checkFailed ? 'Failed its check' : undefined}</StateLabel>
        )}
        {rank !== undefined && (
          <span
            title="By the check, then the verdict, untouched tests, the smaller change and the lower cost"
            className={clsx(
              'shrink-0 rounded-full border px-2 text-xs/[17px] tabular-nums',
              rank === 1 ? 'border-edge font-semibold' : 'text-muted',
            )}
          >
            Rank {rank}
          </span>
        )}
      </div>
      {branch.result?.filesChangedSince && (
        <p className="text-sm text-attention">The files have changed since.</p>
      )}
      {blockedByBudget(branch) ? (
        <div>
          <RaiseBudget branch={branch} />
        </div>
      ) : (
        reason &&
        !checkFailed && (
          <p className="text-sm wrap-anywhere text-muted">
            <Sentence text={hintOf(reason)} />
          </p>
        )
      )}
      {branch.approval && <ApprovalBody branch={branch} approval={branch.approval} />}
    </div>
  )
}

/** `most` is the highest cost among the columns, which fills the bar. */
export function CostCell({ branch, most }: { branch: Branch; most: number }) {
  const cost = branch.model.provider === 'demo' ? 'scripted, no cost' : formatSpend(branch)
  return (
    <div className="flex items-center gap-2 whitespace-nowrap tabular-nums">
      {!!branch.costUsd && (
        <span
          className="h-1.5 min-w-1.5 rounded-full bg-edge"
          style={{ width: `${(branch.costUsd / most) * 36}%` }}
        />
      )}
      {isActive(branch) ? `${cost} so far` : `${cost} · ${formatDuration(branch.activeMs)}`}
    </div>
  )
}

export function AnswerCell({ branch }: { branch: Branch }) {
  if (isActive(branch)) {
    return (
      <div className="flex flex-col gap-1.5">
        <WorkingBody branch={branch} />
      </div>
    )
  }
  const answer = answerOf(branch)
  if (!answer) return <span className="text-muted">No answer {!branch.result && 'yet'}</span>
  return (
    <Clamped height={152}>
      <Markdown text={answer} />
    </Clamped>
  )
}

/** What a branch said at its end, and its structured output if it gave one. */
export function answerOf({ result }: Branch): string {
  if (result?.output === undefined) return result?.summary ?? ''
  return `${result.summary}\n\n\`\`\`json\n${JSON.stringify(result.output, null, 2)}\n\`\`\``
}

const HOW = { removed: 'Removed', changed: 'Changed', extended: 'Added to' }
const NAMED_TESTS = 3

export function TestsCell({ touched }: { touched: readonly TouchedTest[] }) {
  if (touched.length === 0) return <span className="text-muted">untouched</span>
  const worstFirst = touched.toSorted((a, b) => Number(weakens(b)) - Number(weakens(a)))
  return (
    <ul>
      {worstFirst.slice(0, NAMED_TESTS).map((test) => (
        <li key={test.path} className={clsx('flex gap-1.5', weakens(test) && 'text-attention')}>
          {weakens(test) && <TriangleAlert className="mt-0.75" />}
          <span className="min-w-0 wrap-anywhere">
            {HOW[test.how]} <code>{revealUnseen(test.path)}</code>
          </span>
        </li>
      ))}
      {touched.length > NAMED_TESTS && (
        <li className="text-muted">and {counted(touched.length - NAMED_TESTS, 'more file')}</li>
      )}
    </ul>
  )
}
