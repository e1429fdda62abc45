import { type BranchId, counted, hasFiles, type Step } from '@anabranch/core'
import { ArrowLeft, GitMerge, Play, Scale, SquareTerminal } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { type CheckSettings, openCheckDialog } from '../checks/check-request.ts'
import { stepTitle } from '../data/run-graph.ts'
import { useCommands } from '../state/commands.ts'
import { openMergeReview } from '../state/merge-review.ts'
import { askForCommand } from '../state/overlay.ts'
import { closeCompare } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { Segmented } from '../ui/Segmented.tsx'
import { showToast } from '../ui/toasts.ts'
import type { Mode } from './choices.ts'
import type { Comparison } from './comparison.ts'

const MODES = [
  { value: 'overview', label: 'Overview' },
  { value: 'pair', label: 'Diff two' },
  { value: 'transcripts', label: 'Transcripts' },
  { value: 'reading', label: 'Reading' },
  { value: 'previews', label: 'Previews' },
] as const

interface ToolbarProps extends Comparison {
  mode: Mode
  usual: CheckSettings
  picked: ReadonlyMap<BranchId, readonly string[]>
  onMode(mode: Mode): void
  onJudge(): void
}

const sharedText = (forkPoint: Step | undefined) =>
  forkPoint
    ? `They share ${counted(forkPoint.depth, 'step')}, up to “${stepTitle(forkPoint)}”`
    : 'They share only the run’s first files'

export function Toolbar({ columns, forkPoint, mode, usual, picked, onMode, onJudge }: ToolbarProps) {
  const title = useRef<HTMLHeadingElement>(null)
  // The focused element was in the graph, which this view replaces.
  useEffect(() => title.current?.focus(), [])

  function checkAll() {
    const baseline = forkPoint && hasFiles(forkPoint) ? [forkPoint.id] : []
    openCheckDialog({ steps: [...columns.map(({ branch }) => branch.id), ...baseline], ...usual })
  }

  const runOnAll = () => askForCommand(columns.map(({ branch }) => branch.id))

  function mergePicked() {
    if (picked.size > 0)
      return openMergeReview({ sources: [...picked.keys()], paths: Object.fromEntries(picked) })
    onMode('overview')
    showToast('No file is picked.', { hint: 'Tick the versions that you want in the table.' })
  }

  useCommands([
    { title: 'Run a check on all compared branches', icon: Play, run: checkAll },
    { title: 'Run my command on all compared branches', keys: '!', icon: SquareTerminal, run: runOnAll },
    { title: 'Ask a judge', icon: Scale, run: onJudge },
    { title: 'Merge the picked files', keys: 'M', icon: GitMerge, run: mergePicked },
    ...MODES.map(({ value, label }, at) => ({
      title: `Comparison: ${label}`,
      keys: String(at + 1),
      run: () => onMode(value),
    })),
  ])

  return (
    <div className="flex flex-wrap items-center gap-x-3.5 gap-y-2 border-b px-4 py-3">
      <Button icon={ArrowLeft} onClick={closeCompare}>
        Graph
      </Button>
      <h1 ref={title} tabIndex={-1} className="text-lg font-semibold outline-none">
        Compare {columns.length} branches
      </h1>
      <p title={sharedText(forkPoint)} className="flex-1 basis-0 truncate text-muted">
        {sharedText(forkPoint)}
      </p>
      <Segmented label="View" options={MODES} value={mode} onChange={onMode} />
      <div className="flex flex-wrap gap-2">
        <Button
          icon={SquareTerminal}
          aria-label="Run my command on all"
          title="Run my command on all"
          onClick={runOnAll}
        />
        <Button icon={Play} onClick={checkAll}>
          Run check on all
        </Button>
        <Button icon={Scale} onClick={onJudge}>
          Ask a judge
        </Button>
        <Button variant={picked.size > 0 ? 'primary' : 'plain'} icon={GitMerge} onClick={mergePicked}>
          Merge picked files
        </Button>
      </div>
    </div>
  )
}
