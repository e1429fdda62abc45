import { formatSpend, formatUsd, type Run } from '@anabranch/core'
import { Boundary } from '../ui/Boundary.tsx'
import { lazilyWithField } from '../ui/lazily.tsx'
import { Popover } from '../ui/Popover.tsx'

const CostDetails = lazilyWithField('CostDetails', () => import('./CostDetails.tsx'))

/** In the header: spend, budget and what the cache saved. */
export function RunCost({ run }: { run: Run }) {
  if (run.scripted) return null
  const { costUsd, savedUsd, options } = run
  const trigger = (
    <button
      type="button"
      title="Cost and budget"
      className="flex h-7 shrink-0 items-center gap-3 rounded-md px-2 whitespace-nowrap tabular-nums hover:bg-hover"
    >
      <span className="text-muted">
        <span className="font-semibold text-ink">{formatSpend(run)}</span>
        {costUsd !== null &&
          options.budgetUsd !== null &&
          `${run.hasExternalAgent ? ',' : ''} of ${formatUsd(options.budgetUsd)}`}
      </span>
      {savedUsd !== null && savedUsd >= 0.005 && (
        <span className="text-done max-lg:hidden">cache saved {formatUsd(savedUsd)}</span>
      )}
    </button>
  )
  return (
    <Popover label="Cost and budget" align="end" trigger={trigger}>
      {(close) => (
        <Boundary>
          <CostDetails run={run} onDone={close} />
        </Boundary>
      )}
    </Popover>
  )
}
