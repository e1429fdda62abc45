import { counted, type Ranks, touchedTests } from '@anabranch/core'
import { clsx } from 'clsx'
import { type ReactNode, useRef } from 'react'
import type { CheckSettings } from '../checks/check-request.ts'
import { Button } from '../ui/Button.tsx'
import { CheckRow } from './CheckRow.tsx'
import { ColumnHeading } from './ColumnHeading.tsx'
import { ColumnIndex } from './ColumnIndex.tsx'
import type { ChangesByBranch } from './changes.ts'
import { type Comparison, shareInstruction } from './comparison.ts'
import { JudgeRows } from './JudgeRows.tsx'
import type { Judgement } from './judgement.ts'
import { AnswerCell, CostCell, InstructionCell, TestsCell, VerdictCell } from './outcome-cells.tsx'
import { PairsRow } from './PairsRow.tsx'
import { CELL, HEADING_WIDTH, Row, WideRow } from './Row.tsx'

const NARROWEST_COLUMN = 280
const INDEX_FROM_COLUMNS = 5

interface OverviewProps extends Comparison {
  changes: ChangesByBranch
  ranks: Ranks
  usual: CheckSettings
  judgement: Judgement | undefined
  /** For the top left corner. */
  sorter: ReactNode
  files: ReactNode
  onShowSteps(): void
}

export function Overview(props: OverviewProps) {
  const { columns, changes, ranks, judgement, sorter, files, onShowSteps } = props
  const most = Math.max(...columns.map(({ branch }) => branch.costUsd ?? 0))
  const tests = new Map([...changes].map(([branch, changed]) => [branch, touchedTests(changed.files)]))
  const scroller = useRef<HTMLDivElement>(null)
  const [first] = columns

  function showColumn(at: number) {
    scroller.current?.scrollTo({ left: at * NARROWEST_COLUMN })
    scroller.current?.querySelectorAll<HTMLElement>('thead h2 button')[at]?.focus({ preventScroll: true })
  }

  return (
    <>
      {columns.length >= INDEX_FROM_COLUMNS && <ColumnIndex columns={columns} onShow={showColumn} />}
      <div
        ref={scroller}
        className="min-h-0 flex-1 scroll-pt-24 overflow-auto"
        style={{ scrollPaddingLeft: HEADING_WIDTH }}
      >
        <table
          aria-label="Comparison"
          className="w-full table-fixed border-separate border-spacing-0 bg-surface"
          style={{ minWidth: HEADING_WIDTH + NARROWEST_COLUMN * columns.length }}
        >
          <thead className="sticky top-0 z-3">
            <tr>
              <td className={clsx(CELL, 'sticky left-0 z-2 bg-surface')} style={{ width: HEADING_WIDTH }}>
                {sorter}
              </td>
              {columns.map((column) => (
                <th
                  key={column.branch.id}
                  scope="col"
                  aria-label={column.name}
                  className={clsx(CELL, 'bg-surface')}
                >
                  <ColumnHeading column={column} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {first && shareInstruction(columns) ? (
              <WideRow heading="Instruction" columns={columns}>
                <InstructionCell branch={first.branch} />
              </WideRow>
            ) : (
              <Row heading="Instruction" columns={columns}>
                {({ branch }) => <InstructionCell branch={branch} />}
              </Row>
            )}
            <Row heading="Verdict" columns={columns}>
              {({ branch }) => <VerdictCell branch={branch} rank={ranks.get(branch.id)} />}
            </Row>
            <CheckRow {...props} />
            {[...tests.values()].some((touched) => touched.length > 0) && (
              <Row heading="Existing tests" columns={columns}>
                {({ branch }) => <TestsCell touched={tests.get(branch.id) ?? []} />}
              </Row>
            )}
            {judgement && <JudgeRows columns={columns} judgement={judgement} />}
            <Row heading="Own cost and time" columns={columns}>
              {({ branch }) => <CostCell branch={branch} most={most} />}
            </Row>
            <Row heading="Answer" columns={columns}>
              {({ branch }) => <AnswerCell branch={branch} />}
            </Row>
            {[...changes.values()].some((changed) => changed.files.length > 0) && (
              <PairsRow columns={columns} />
            )}
            {files}
            <Row heading="Steps since the fork" columns={columns}>
              {({ steps }) => (
                <>
                  {counted(steps.length, 'step')}{' '}
                  <Button variant="link" onClick={onShowSteps}>
                    Show
                  </Button>
                </>
              )}
            </Row>
          </tbody>
        </table>
      </div>
    </>
  )
}
