import { type Branch, counted, formatDuration, hasPassed } from '@anabranch/core'
import { Check, X } from 'lucide-react'
import { useHeadChecks } from '../checks/head-checks.ts'
import { WholeOutput } from '../diff/OutputDialog.tsx'
import { PlainText } from '../diff/PlainText.tsx'
import { blockedByBudget } from '../models/budget.ts'
import { RaiseBudget } from '../models/RaiseBudget.tsx'
import { ErrorNote, Note } from '../ui/states.tsx'
import { StateLabel, stateOf } from '../ui/status.tsx'
import { PlanOptions } from './PlanOptions.tsx'

/** A branch's state, error, output and check, once it is no longer running. */
export function Ending({ branch }: { branch: Branch }) {
  const { reason, output } = branch.result ?? {}
  const { check: own, otherChecks } = useHeadChecks(branch)
  return (
    <div className="flex flex-col gap-1.5 border-t pt-2.5">
      <StateLabel state={stateOf(branch)} className="font-semibold" />
      {branch.result?.filesChangedSince && <p className="text-attention">The files have changed since.</p>}
      {branch.approval && (
        <PlainText text={branch.approval.command} language={branch.approval.tool ? undefined : 'bash'} />
      )}
      {blockedByBudget(branch) ? (
        <Note tone="attention">
          <p className="mb-2">{reason?.message}</p>
          <RaiseBudget branch={branch} />
        </Note>
      ) : (
        <ErrorNote error={reason} />
      )}
      {output !== undefined && <PlainText text={JSON.stringify(output, null, 2)} language="json" />}
      <PlanOptions branch={branch} />
      {[own ?? [], otherChecks].flat().map((check) => (
        <div key={check.command} className="flex items-center gap-2 text-sm">
          {hasPassed(check) ? <Check className="text-done" /> : <X className="text-failed" />}
          <code className="truncate">{check.command}</code>
          <span className="mr-auto shrink-0 text-muted">
            {check.runs > 1
              ? `passed ${check.passes} of ${counted(check.runs, 'time')}`
              : hasPassed(check)
                ? 'passed'
                : 'failed'}
            {` in ${formatDuration(check.durationMs)}`}
          </span>
          <WholeOutput hash={check.output} title={check.command} />
        </div>
      ))}
    </div>
  )
}
