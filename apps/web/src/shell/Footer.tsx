import { FolderDrift } from '../apply/FolderDrift.tsx'
import { FilterBar } from '../graph/FilterBar.tsx'
import { ArchivedBranches } from '../manage/ArchivedBranches.tsx'
import { PendingMerges } from '../merge/PendingMerges.tsx'
import { RunnerBadge } from '../start/Runner.tsx'
import { useRun } from '../state/open-run.ts'
import { openOverlay } from '../state/overlay.ts'
import { useView } from '../state/view.ts'
import { UndoStrip } from '../undo/UndoStrip.tsx'

export function Footer() {
  const run = useRun()
  const comparing = useView((view) => view.compare.length > 0)
  if (!run) return null
  return (
    <footer className="flex min-h-8.5 shrink-0 items-center gap-x-4 border-t bg-surface px-4 max-md:flex-wrap max-md:gap-x-2 max-md:px-2">
      {!comparing && <FilterBar />}
      <div className="flex min-w-0 flex-1 items-center gap-4 max-md:order-last max-md:basis-full max-md:flex-wrap max-md:gap-y-0">
        <UndoStrip run={run} />
        <PendingMerges run={run} />
        {run.project !== null && <FolderDrift />}
      </div>
      <ArchivedBranches />
      <RunnerBadge />
      <button
        type="button"
        onClick={() => openOverlay({ kind: 'help' })}
        className="h-6 shrink-0 rounded-sm text-muted transition-colors hover:text-ink max-md:hidden"
      >
        <span className="max-2xl:hidden">
          {comparing
            ? '1–5 views · M merge picked · Esc graph'
            : 'F fork · C compare · M merge · N next needing you'}{' '}
          ·{' '}
        </span>
        ? keys
      </button>
    </footer>
  )
}
