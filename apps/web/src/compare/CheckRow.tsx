import { type CheckOutcome, formatDuration } from '@anabranch/core'
import { clsx } from 'clsx'
import { Check, X } from 'lucide-react'
import { type Column, passed } from './comparison.ts'
import { Row } from './Row.tsx'

function figureOf({ runs, passes, exitCode, durationMs }: CheckOutcome): string {
  if (runs > 1) return `${passes} of ${runs} passed`
  return `${exitCode === null ? 'timed out' : `exit ${exitCode}`} in ${formatDuration(durationMs)}`
}

export function CheckRow({ columns }: { columns: readonly Column[] }) {
  const command = columns.find(({ check }) => check)?.check?.command
  return (
    <Row
      heading={
        <>
          Check <code>{command}</code>
        </>
      }
      columns={columns}
    >
      {({ check }) =>
        check ? (
          <span className={clsx('flex items-center gap-1.5', passed(check) ? 'text-done' : 'text-failed')}>
            {passed(check) ? <Check /> : <X />}
            {figureOf(check)}
          </span>
        ) : (
          <span className="text-muted">not run</span>
        )
      }
    </Row>
  )
}
