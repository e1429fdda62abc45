import { counted, type MergePair, toAnabranchError } from '@anabranch/core'
import { clsx } from 'clsx'
import { Check, TriangleAlert } from 'lucide-react'
import { useApi } from '../data/queries.ts'
import { openMergeReview } from '../state/merge-review.ts'
import { revealUnseen } from '../ui/safe-text.ts'
import type { Column } from './comparison.ts'
import { Row, WideRow } from './Row.tsx'

const HEADING = 'Merges with'

function Partner({ column, other, pair }: { column: Column; other: Column; pair: MergePair }) {
  const { conflicts } = pair
  const isClean = conflicts.length === 0
  return (
    <li>
      <button
        type="button"
        title={isClean ? 'Review this merge' : conflicts.slice(0, 20).map(revealUnseen).join('\n')}
        className="flex min-h-6 max-w-full items-center gap-1.5 hover:underline"
        onClick={() => openMergeReview({ target: column.branch.id, sources: [other.branch.id] })}
      >
        {isClean ? <Check className="text-done" /> : <TriangleAlert className="text-attention" />}
        <span className="truncate">{other.name}</span>{' '}
        <span className={clsx('shrink-0 text-sm', isClean ? 'text-muted' : 'text-attention')}>
          {isClean ? 'cleanly' : counted(conflicts.length, 'conflict')}
        </span>
      </button>
    </li>
  )
}

/** Under each branch, how its merge with each of the others would go. */
export function PairsRow({ columns }: { columns: readonly Column[] }) {
  const branches = columns
    .map(({ branch }) => branch.id)
    .sort()
    .join()
  const run = columns[0]?.branch.run
  const input = run ? { params: { run }, query: { branches } } : null
  const { data: pairs, error } = useApi('fixed', 'GET /runs/:run/pairs', input, {
    version: columns.map(({ filesAt }) => filesAt.id).sort(),
    keepPrevious: true,
  })
  if (!pairs) {
    return (
      <WideRow heading={HEADING} columns={columns}>
        <p className="text-muted">{error ? toAnabranchError(error).message : 'Trying each pair'}</p>
      </WideRow>
    )
  }
  const pairOf = (...two: Column[]) =>
    pairs.find((pair) => two.every(({ branch }) => pair.branches.includes(branch.id)))
  return (
    <Row heading={HEADING} columns={columns}>
      {(column) => (
        <ul>
          {columns.map((other) => {
            const pair = other !== column && pairOf(column, other)
            return pair && <Partner key={other.branch.id} column={column} other={other} pair={pair} />
          })}
        </ul>
      )}
    </Row>
  )
}
