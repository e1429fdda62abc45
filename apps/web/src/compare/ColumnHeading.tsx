import { GitFork, GitMerge, Square } from 'lucide-react'
import { UseThis } from '../apply/UseThis.tsx'
import { canStop, stopBranch } from '../state/branch-actions.ts'
import { composeAtTip } from '../state/composer-request.ts'
import { openMergeReview } from '../state/merge-review.ts'
import { selectBranch } from '../state/view.ts'
import { ActionButton, Button } from '../ui/Button.tsx'
import type { Column } from './comparison.ts'

export function ColumnHeading({ column: { branch, name } }: { column: Column }) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1.5">
      <div className="flex min-w-0 flex-1 basis-24 items-baseline gap-1.5">
        <h2 className="flex min-w-0 text-[14px] font-semibold">
          <button
            type="button"
            dir="auto"
            title={`Show ${name} in the graph`}
            className="truncate rounded-sm hover:underline"
            onClick={() => selectBranch(branch.id, { reveal: true })}
          >
            {branch.label}
          </button>
        </h2>
        <span className="shrink-0 text-sm font-normal text-muted tabular-nums">{branch.number}</span>
      </div>
      <div className="flex flex-wrap gap-1 font-normal">
        <Button icon={GitFork} onClick={() => composeAtTip(branch, { mode: 'fork' })}>
          Fork
        </Button>
        <Button icon={GitMerge} onClick={() => openMergeReview({ sources: [branch.id] })}>
          Merge
        </Button>
        {canStop(branch) ? (
          <ActionButton icon={Square} action={() => stopBranch(branch)}>
            Stop
          </ActionButton>
        ) : (
          <UseThis branch={branch} variant="plain" />
        )}
      </div>
    </div>
  )
}
