import type { BranchId } from '@anabranch/core'
import { ArrowLeftRight } from 'lucide-react'
import { useApi } from '../data/queries.ts'
import { ChangeList } from '../diff/FileList.tsx'
import { IconButton } from '../ui/Button.tsx'
import { ChangeCounts } from '../ui/ChangeCounts.tsx'
import { Select } from '../ui/fields.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { Pending } from '../ui/states.tsx'
import type { Choices } from './choices.ts'
import type { Column } from './comparison.ts'
import { answerOf } from './outcome-cells.tsx'
import { WordDiff } from './WordDiff.tsx'

interface PairDiffProps {
  columns: readonly Column[]
  pair: Choices['pair']
  onChange(pair: readonly [BranchId, BranchId]): void
}

/** Two branches against each other, rather than against the fork point. */
export function PairDiff({ columns, pair, onChange }: PairDiffProps) {
  const from = columns.find(({ branch }) => branch.id === pair?.[0]) ?? columns[0]
  const to =
    columns.find(({ branch }) => branch.id === pair?.[1]) ?? columns.find((column) => column !== from)
  if (!from || !to) return null
  const [a, b] = [from.branch.id, to.branch.id]

  const picker = (label: string, value: BranchId, choose: (id: BranchId) => void) => (
    <Select
      aria-label={label}
      className="h-7! max-w-72"
      value={value}
      onChange={(next) => choose(next as BranchId)}
    >
      {columns.map(({ branch, name }) => (
        <option key={branch.id} value={branch.id}>
          {name}
        </option>
      ))}
    </Select>
  )
  return (
    <>
      <div className="flex items-center gap-2 border-b bg-surface px-4 py-2.5">
        <span className="text-failed">− From</span>
        {picker('From', a, (id) => onChange([id, id === b ? a : b]))}
        <IconButton icon={ArrowLeftRight} label="Swap the two" onClick={() => onChange([b, a])} />
        <span className="text-done">+ To</span>
        {picker('To', b, (id) => onChange([id === a ? b : a, id]))}
      </div>
      <Scroller label="Differences" className="flex-1">
        <div className="mx-auto flex max-w-280 flex-col gap-2 p-4">
          <h2 className="font-semibold">Answers</h2>
          <section
            aria-label="Answers, word by word"
            className="mb-3 rounded-md border bg-surface px-3 py-2.5"
          >
            <WordDiff before={answerOf(from.branch)} after={answerOf(to.branch)} />
          </section>
          <Files key={a + b} from={from} to={to} />
        </div>
      </Scroller>
    </>
  )
}

function Files({ from, to }: { from: Column; to: Column }) {
  const input = { params: { step: to.filesAt.id }, query: { against: from.filesAt.id } }
  const { data, error, refetch } = useApi('fixed', 'GET /steps/:step/changes', input, { keepPrevious: true })
  if (!data) return <Pending error={error} onRetry={refetch} />
  return (
    <>
      <div className="flex gap-3">
        <h2 className="font-semibold">Files</h2>
        {data.files.length > 0 ? (
          <ChangeCounts {...data.counts} />
        ) : (
          <p className="text-muted">No file differs.</p>
        )}
      </div>
      <div>
        <ChangeList changes={data} branch={to.branch.id} />
      </div>
    </>
  )
}
