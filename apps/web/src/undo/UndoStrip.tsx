import type { Operation, Run } from '@anabranch/core'
import { History, Redo2, Undo2 } from 'lucide-react'
import { useApi } from '../data/queries.ts'
import { useCommands } from '../state/commands.ts'
import { useAction } from '../ui/action.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { Button } from '../ui/Button.tsx'
import { timeAgo } from '../ui/format.ts'
import { lazily } from '../ui/lazily.tsx'
import { Popover } from '../ui/Popover.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { reverse, reverseLatest, useApplyToReverse } from './reverse.ts'

const ReverseApplyDialog = lazily('ReverseApplyDialog', () => import('./ReverseApplyDialog.tsx'))

/** With a `name`, it stands beside another operation's label. */
function ReverseButton({ operation, name }: { operation: Operation; name?: string }) {
  const { undone, label } = operation
  const action = useAction(async () => (name ? reverseLatest('undo', operation.run) : reverse(operation)))
  const text = name ?? (undone ? 'Redo' : 'Undo')
  return (
    <Button variant="link" className="h-6" title={`${text}: ${label}`} data-acts onClick={() => action.run()}>
      {text}
    </Button>
  )
}

/** Every operation of the run, newest first. Undoing one leaves it in its place. */
function OperationList({ run }: { run: Run }) {
  const { data, error } = useApi('operations', 'GET /operations', { query: { run: run.id, all: true } })
  if (!data) return <ErrorNote error={error} />
  return (
    <ul>
      {[...data.undo, ...data.redo]
        .sort((a, b) => b.id - a.id)
        .map((operation) => (
          <li key={operation.id} className="flex items-center gap-3 py-0.5">
            <span className="min-w-0 flex-1 wrap-anywhere">
              {operation.undone ? <s className="text-muted">{operation.label}</s> : operation.label}
            </span>
            <span className="text-sm text-muted">{timeAgo(operation.createdAt)}</span>
            <ReverseButton operation={operation} />
          </li>
        ))}
    </ul>
  )
}

/** In the footer: the latest operation with its undo, and the list of all. */
export function UndoStrip({ run }: { run: Run }) {
  const { data } = useApi('operations', 'GET /operations', { query: { run: run.id } })
  useCommands([
    { title: 'Undo', keys: 'Mod+Z', icon: Undo2, run: () => reverseLatest('undo', run.id) },
    { title: 'Redo', keys: 'Mod+Shift+Z', icon: Redo2, run: () => reverseLatest('redo', run.id) },
  ])
  const apply = useApplyToReverse()
  const [done] = data?.undo ?? []
  const [undone] = data?.redo ?? []
  return (
    <div className="flex min-w-0 items-center gap-3">
      <p role="status" aria-label="Latest action" className="truncate">
        {undone ? `Undone: ${undone.label}` : done?.label}
      </p>
      <Boundary>{apply?.run === run.id && <ReverseApplyDialog operation={apply} />}</Boundary>
      {undone && <ReverseButton operation={undone} />}
      {done && <ReverseButton operation={done} name={undone && 'Undo more'} />}
      {(done || undone) && (
        <Popover
          label="History"
          className="w-120 px-3 py-2"
          trigger={
            <Button variant="ghost" size="small" icon={History}>
              History
            </Button>
          }
        >
          <OperationList run={run} />
        </Popover>
      )}
    </div>
  )
}
