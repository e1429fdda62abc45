import { type BranchId, counted, type Step } from '@anabranch/core'
import { ArrowLeft, Columns3 } from 'lucide-react'
import { useMemo } from 'react'
import { closeCompare } from '../app/view.ts'
import { useGraph } from '../data/graph.ts'
import { stepTitle } from '../data/run-graph.ts'
import { Choice } from '../inspector/Choice.tsx'
import { Transcript } from '../inspector/transcript/Transcript.tsx'
import { Button } from '../ui/Button.tsx'
import { Select } from '../ui/fields.tsx'
import { EmptyState } from '../ui/states.tsx'
import { useChanges } from './changes.ts'
import { useChoices } from './choices.ts'
import { type Comparison, comparisonOf } from './comparison.ts'
import { FileRows } from './FileRows.tsx'
import { fileRows } from './file-table.ts'
import { Overview } from './Overview.tsx'
import { Panes } from './Panes.tsx'
import { defaultSort, ranksOf, SORTS, type Sort, sortColumns } from './ranking.ts'

const MODES = [
  { value: 'overview', label: 'Overview' },
  { value: 'transcripts', label: 'Transcripts' },
] as const

/** Branches side by side. It takes the place of the graph and the inspector. */
export function CompareView({ branches }: { branches: readonly BranchId[] }) {
  const graph = useGraph()
  const comparison = useMemo(
    () =>
      graph &&
      comparisonOf(
        graph,
        branches.flatMap((id) => graph.branches.get(id) ?? []),
      ),
    [graph, branches],
  )
  if (comparison && comparison.columns.length > 1) return <Compared {...comparison} />
  return (
    <EmptyState icon={Columns3} title="A comparison needs two branches">
      <p>Those in this link may have been deleted or undone. Mark some in the graph, and press C.</p>
      <Button icon={ArrowLeft} className="mt-3 text-ink" onClick={closeCompare}>
        Graph
      </Button>
    </EmptyState>
  )
}

const sharedWords = (forkPoint: Step | undefined) =>
  forkPoint
    ? `They share ${counted(forkPoint.depth, 'step')}, up to “${stepTitle(forkPoint)}”`
    : 'They share only the run’s first files'

function Compared(comparison: Comparison) {
  const { forkPoint } = comparison
  const [choices, choose] = useChoices(comparison.columns.map(({ branch }) => branch.id))
  const { mode = 'overview', sort = defaultSort(comparison.columns), picks = {} } = choices
  const changes = useChanges(comparison).data ?? new Map()
  const ranks = ranksOf(comparison.columns, changes)
  const columns = sortColumns(comparison.columns, sort, { changes, ranks, judged: new Map() })
  const rows = fileRows(
    columns.map(({ branch }) => branch.id),
    changes,
  )
  const sorter = (
    <Select
      aria-label="Sort"
      className="h-7! w-full"
      value={sort}
      onChange={(event) => choose({ sort: event.target.value as Sort })}
    >
      {Object.entries(SORTS)
        .filter(([value]) => value !== 'judge')
        .map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
    </Select>
  )
  return (
    <>
      <div className="flex items-center gap-3.5 border-b px-4 py-3">
        <Button icon={ArrowLeft} onClick={closeCompare}>
          Graph
        </Button>
        <h1 className="text-lg font-semibold">Compare {columns.length} branches</h1>
        <p className="flex-1 truncate text-muted">{sharedWords(forkPoint)}</p>
        <Choice label="View" options={MODES} value={mode} onChange={(next) => choose({ mode: next })} />
      </div>
      {mode === 'overview' ? (
        <Overview
          columns={columns}
          forkPoint={forkPoint}
          changes={changes}
          ranks={ranks}
          sorter={sorter}
          onShowSteps={() => choose({ mode: 'transcripts' })}
          files={
            <FileRows
              columns={columns}
              rows={rows}
              changes={changes}
              picks={picks}
              onPick={(next) => choose({ picks: next })}
            />
          }
        />
      ) : (
        <Panes columns={columns}>
          {({ branch, head, name }) => (
            <Transcript to={head.id} after={forkPoint?.id} live={branch.id} label={`Transcript of ${name}`} />
          )}
        </Panes>
      )}
    </>
  )
}
