import { formatUsd, isActive } from '@anabranch/core'
import { Scale } from 'lucide-react'
import { Markdown } from '../markdown/Markdown.tsx'
import { modelName } from '../models/format.ts'
import { canStop, stopBranch } from '../state/branch-actions.ts'
import { selectBranch } from '../state/view.ts'
import { ActionButton, Button } from '../ui/Button.tsx'
import { Clamped } from './Clamped.tsx'
import type { Column } from './comparison.ts'
import type { Judgement } from './judgement.ts'
import { AnswerCell, VerdictCell } from './outcome-cells.tsx'
import { Row, WideRow } from './Row.tsx'

export function JudgeRows({ columns, judgement }: { columns: readonly Column[]; judgement: Judgement }) {
  const { judge, places, movedOn } = judgement
  const heading = (
    <>
      <span className="flex items-center gap-1.5">
        <Scale />
        Judge
      </span>{' '}
      <span className="text-xs">a model’s opinion</span>
    </>
  )
  return (
    <>
      <WideRow heading={heading} columns={columns}>
        <div className="flex flex-col gap-1.5">
          {places.size === 0 && <VerdictCell branch={judge} rank={undefined} />}
          {judge.result ? (
            <Markdown text={judge.result.summary} />
          ) : (
            isActive(judge) && <AnswerCell branch={judge} />
          )}
          <p className="flex flex-wrap gap-x-3 text-sm text-muted">
            {modelName(judge.model)} · {formatUsd(judge.costUsd)}
            <Button variant="link" onClick={() => selectBranch(judge.id, { reveal: true })}>
              See what it was shown
            </Button>
            {canStop(judge) && (
              <ActionButton variant="link" action={() => stopBranch(judge)}>
                Stop the judge
              </ActionButton>
            )}
          </p>
        </div>
      </WideRow>
      {places.size > 0 && (
        <Row heading="Judge’s ranking" columns={columns}>
          {(column) => {
            const place = places.get(column.branch.id)
            return (
              place && (
                <>
                  <p className="font-semibold">
                    {place.rank === 1 ? 'First choice' : `Choice ${place.rank}`}{' '}
                    {movedOn.includes(column) && (
                      <span className="text-sm font-normal text-attention">It has gone on since.</span>
                    )}
                  </p>
                  <Clamped height={152}>
                    <Markdown text={place.reason} />
                  </Clamped>
                </>
              )
            )
          }}
        </Row>
      )}
    </>
  )
}
