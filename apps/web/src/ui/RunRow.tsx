import { counted, formatSpend, type Run } from '@anabranch/core'
import { folderName, timeAgo } from './format.ts'
import { StateLabel } from './status.tsx'

export function RunRow({ run }: { run: Run }) {
  const facts = [
    run.scripted ? 'scripted demo' : run.project ? folderName(run.project) : 'no folder',
    counted(run.branches, 'branch', 'branches'),
    ...(run.scripted || !run.costUsd ? [] : [formatSpend(run)]),
    timeAgo(run.updatedAt),
  ]
  return (
    <>
      <span className="min-w-0 flex-1 text-left">
        <span dir="auto" className="block truncate text-left font-medium">
          {run.title}
        </span>{' '}
        <span className="block truncate text-xs text-muted">{facts.join(' · ')}</span>
      </span>
      {run.running > 0 && (
        <StateLabel state="running" className="text-sm">{`${run.running} running`}</StateLabel>
      )}
      {run.needsYou > 0 && (
        <StateLabel state="waiting" className="text-sm">
          {counted(run.needsYou, 'needs you', 'need you')}
        </StateLabel>
      )}
    </>
  )
}
