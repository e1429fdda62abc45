import { type Branch, counted, isActive } from '@anabranch/core'
import { CircleSlash, Clock, GripVertical, Info, MessageSquare } from 'lucide-react'
import { useApi } from '../data/queries.ts'
import { Fact, MergeSummary, Working } from './MergeSummary.tsx'

interface DragGhostProps {
  sources: readonly Branch[]
  /** The hovered lane's branch. */
  target: Branch | null
}

function DryRun({ sources, target }: DragGhostProps & { target: Branch }) {
  const input = {
    params: { branch: target.id },
    body: { sources: sources.map(({ id }) => id), dryRun: true },
  }
  const version = [target, ...sources].map(({ head }) => head)
  const { data: merge, error } = useApi('merges', 'POST /branches/:branch/merges', input, { version })
  if (error) {
    return (
      <Fact icon={CircleSlash} className="text-failed">
        {error.message}
      </Fact>
    )
  }
  if (!merge) return <Working text="Trying the merge" />
  if (merge.state === 'up-to-date') return <MergeSummary merge={merge} />
  return (
    <>
      <MergeSummary merge={merge} />
      {merge.warnings.length > 0 && <Fact icon={Info}>{counted(merge.warnings.length, 'warning')}</Fact>}
      <Fact icon={MessageSquare}>adds {counted(merge.tokens, 'token')}</Fact>
      {isActive(target) && <Fact icon={Clock}>before its next model call</Fact>}
    </>
  )
}

/** The card under the pointer during a drag. */
export function DragGhost({ sources, target }: DragGhostProps) {
  const isOwnLane = sources.some(({ id }) => id === target?.id)
  return (
    <div
      role="status"
      aria-label="Dry run"
      className="w-48 rounded-md border border-edge bg-surface px-2.5 py-2 shadow-float"
    >
      <p className="mb-1 flex items-center gap-1.5 font-semibold">
        <GripVertical className="text-muted" />
        <span className="truncate" dir="auto">
          {sources.length === 1 ? sources[0]?.label : `${sources.length} branches`}
        </span>
      </p>
      <div className="flex flex-col gap-1 text-sm">
        {target && !isOwnLane ? (
          <DryRun sources={sources} target={target} />
        ) : (
          <Fact icon={isOwnLane ? CircleSlash : Info}>
            {isOwnLane ? 'This is its own lane. Drop it on another.' : 'Drop it on a lane to merge.'}
          </Fact>
        )}
      </div>
    </div>
  )
}
