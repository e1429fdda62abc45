import { type BranchId, ranksOf } from '@anabranch/core'
import { ArrowLeft, Columns3 } from 'lucide-react'
import { useMemo, useState } from 'react'
import { type CheckSettings, usualCheck } from '../checks/check-request.ts'
import type { RunGraph } from '../data/run-graph.ts'
import { Previews } from '../previews/Previews.tsx'
import { ReviewBar } from '../review/ReviewBar.tsx'
import { useGraph } from '../state/open-run.ts'
import { closeCompare } from '../state/view.ts'
import { Transcript } from '../transcript/Transcript.tsx'
import { Button } from '../ui/Button.tsx'
import { EmptyState, Pending } from '../ui/states.tsx'
import { CombineDialog, JudgeDialog } from './AskDialog.tsx'
import { type ChangesByBranch, useChanges } from './changes.ts'
import { useChoices } from './choices.ts'
import { type Comparison, comparisonOf, shareInstruction } from './comparison.ts'
import { FileRows } from './FileRows.tsx'
import { fileRows, pickedPaths } from './file-table.ts'
import { isJudge, judgementOf } from './judgement.ts'
import { Overview } from './Overview.tsx'
import { PairDiff } from './PairDiff.tsx'
import { Panes } from './Panes.tsx'
import { Reading } from './Reading.tsx'
import { WideRow } from './Row.tsx'
import { sortColumns } from './ranking.ts'
import { SortMenu } from './SortMenu.tsx'
import { Toolbar } from './Toolbar.tsx'

const NOT_LOADED: ChangesByBranch = new Map()

/** A judge is a sibling of its candidates, so it comes along when siblings are compared. */
function comparedBranches(graph: RunGraph, ids: readonly BranchId[]) {
  const known = ids.flatMap((id) => graph.branches.get(id) ?? [])
  const candidates = known.filter((branch) => !isJudge(branch))
  return candidates.length > 1 ? candidates : known
}

/** Branches side by side. It takes the place of the graph and the inspector. */
export function CompareView({ branches }: { branches: readonly BranchId[] }) {
  const graph = useGraph()
  const comparison = useMemo(
    () => graph && comparisonOf(graph, comparedBranches(graph, branches)),
    [graph, branches],
  )
  if (graph && comparison && comparison.columns.length > 1)
    return <Compared graph={graph} comparison={comparison} />
  return (
    <EmptyState icon={Columns3} title="A comparison needs two branches">
      <p>Those in this link may have been deleted or undone. Mark some in the graph, and press C.</p>
      <Button icon={ArrowLeft} className="mt-3 text-ink" onClick={closeCompare}>
        Graph
      </Button>
    </EmptyState>
  )
}

/** The check that the columns are ranked by, or else the one that will be run. */
function checkOf({ run }: RunGraph, { columns }: Comparison): CheckSettings {
  const ran = columns.find(({ check }) => check)?.check
  if (ran) return { command: ran.command, repeat: ran.runs }
  const planned = columns.map(({ branch }) => usualCheck(run, branch))
  return planned.find(({ command }) => command) ?? { command: '', repeat: 1 }
}

function Compared({ graph, comparison }: { graph: RunGraph; comparison: Comparison }) {
  const [choices, choose] = useChoices(comparison.columns.map(({ branch }) => branch.id))
  const bestOfN = shareInstruction(comparison.columns)
  const { mode = 'overview', sort = bestOfN ? 'rank' : 'given', picks = {} } = choices
  const [dialog, setDialog] = useState<'judge' | 'combine'>()
  const { data, error, refetch } = useChanges(comparison)
  const changes = data ?? NOT_LOADED

  const judgement = judgementOf(graph.branches.values(), comparison.columns)
  // Branches with different tasks are ranked only when the user sorts by rank.
  const ranks = ranksOf(bestOfN || sort === 'rank' ? comparison.columns : [], changes)
  const columns = sortColumns(comparison.columns, sort, { changes, ranks, judgement })
  const order = columns.map(({ branch }) => branch.id).join()
  const rows = useMemo(() => fileRows(order.split(',') as BranchId[], changes), [order, changes])
  const shown = { ...comparison, columns, usual: checkOf(graph, comparison) }
  const asking = { columns, onClose: () => setDialog(undefined) }

  return (
    <>
      <Toolbar
        {...shown}
        mode={mode}
        picked={pickedPaths(rows, picks)}
        onMode={(next) => choose({ mode: next })}
        onJudge={() => setDialog('judge')}
      />
      {mode === 'overview' && (
        <Overview
          {...shown}
          changes={changes}
          ranks={ranks}
          judgement={judgement}
          sorter={
            <SortMenu
              sort={sort}
              judged={Boolean(judgement?.places.size)}
              onChange={(next) => choose({ sort: next })}
            />
          }
          onShowSteps={() => choose({ mode: 'transcripts' })}
          files={
            data ? (
              <FileRows
                columns={columns}
                rows={rows}
                changes={changes}
                picks={picks}
                onPick={(next) => choose({ picks: next })}
              />
            ) : (
              <WideRow heading="Files" columns={columns}>
                <Pending error={error} onRetry={refetch} />
              </WideRow>
            )
          }
        />
      )}
      {mode === 'pair' && (
        <PairDiff columns={columns} pair={choices.pair} onChange={(pair) => choose({ pair })} />
      )}
      {mode === 'transcripts' && (
        <Panes columns={columns}>
          {({ branch, head, name }) => (
            <Transcript
              to={head.id}
              after={comparison.forkPoint?.id}
              live={branch.id}
              label={`Transcript of ${name}`}
            />
          )}
        </Panes>
      )}
      {mode === 'reading' && (
        <Reading
          columns={columns}
          changes={changes}
          path={choices.reading}
          onChange={(reading) => choose({ reading })}
          onCombine={() => setDialog('combine')}
        />
      )}
      {mode === 'previews' && (
        <Previews run={graph.run.id} branches={columns.map(({ branch }) => branch)}>
          {(pane) => <Panes columns={comparison.columns}>{({ branch, name }) => pane(branch, name)}</Panes>}
        </Previews>
      )}
      {columns.map(({ branch, name }) => (
        <ReviewBar key={branch.id} branch={branch} name={name} />
      ))}
      {dialog === 'judge' && <JudgeDialog {...asking} onAsked={() => choose({ mode: 'overview' })} />}
      {dialog === 'combine' && <CombineDialog {...asking} />}
    </>
  )
}
