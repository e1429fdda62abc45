import { type BranchId, counted, type Merge, type MergeSource } from '@anabranch/core'
import { ArrowLeftRight, ArrowRight } from 'lucide-react'
import type { MergeRequest } from '../state/merge-review.ts'
import { useBranch } from '../state/open-run.ts'
import { IconButton } from '../ui/Button.tsx'
import { Select } from '../ui/fields.tsx'
import { StateIcon, stateOf } from '../ui/status.tsx'
import { candidateTargets, requestOf } from './data.ts'
import { MergeSummary } from './MergeSummary.tsx'

function Source({ source }: { source: MergeSource }) {
  const branch = useBranch(source.branch)
  const remark = [
    source.paths && `${counted(source.paths.length, 'path')} picked`,
    source.alreadyMerged && 'already merged',
    branch && branch.head !== source.head && 'without its newest steps',
  ].filter(Boolean)
  return (
    <li className="flex h-8 min-w-0 items-center gap-1.5 rounded-md border bg-canvas px-2.5">
      {branch && <StateIcon state={stateOf(branch)} />}
      <span className="truncate font-medium" dir="auto">
        {source.label}
      </span>
      {remark.length > 0 && <span className="shrink-0 text-sm text-muted">{remark.join(', ')}</span>}
    </li>
  )
}

/** The sources and the target. Changing the target here is the keyboard's alternative to dragging. */
export function Sides({
  merge,
  onChange,
}: {
  merge: Merge
  onChange(target: BranchId, from: MergeRequest): void
}) {
  const target = useBranch(merge.target)
  const request = requestOf(merge.sources)
  const others = candidateTargets(request.sources)
  const targets = target?.archived ? [target, ...others] : others
  const [only] = merge.sources.length === 1 ? merge.sources : []
  return (
    <div className="flex flex-wrap items-center gap-2">
      <ul aria-label="Sources" className="flex min-w-0 flex-wrap gap-2">
        {merge.sources.map((source) => (
          <Source key={source.branch} source={source} />
        ))}
      </ul>
      <ArrowRight className="text-muted" />
      <Select
        aria-label="Into"
        className="max-w-72"
        value={merge.target}
        onChange={(next) => onChange(next as BranchId, request)}
      >
        {targets.map(({ id, number, label }) => (
          <option key={id} value={id}>
            {label} ({number})
          </option>
        ))}
      </Select>
      {only && !only.paths && (
        <IconButton
          icon={ArrowLeftRight}
          label="Swap the sides"
          onClick={() => onChange(only.branch, { sources: [merge.target] })}
        />
      )}
      <div role="status" className="ml-auto font-medium">
        <MergeSummary merge={merge} />
      </div>
    </div>
  )
}
