import type { Operation, Run } from '@anabranch/core'
import { GitMerge } from 'lucide-react'
import { useAction } from '../data/action.ts'
import { useApi } from '../data/queries.ts'
import { Button } from '../ui/Button.tsx'
import { Menu, MenuItem } from '../ui/Menu.tsx'
import { turnOver } from './operations.ts'
import { resumeMergeReview, useMergeReview } from './review.ts'

function PendingMerges({ run }: { run: Run }) {
  const { data: pending = [] } = useApi('merges', 'GET /runs/:run/merges', { params: { run: run.id } })
  const reviewing = useMergeReview(({ request }) => request !== null)
  const [first] = pending
  if (!first || reviewing) return null
  const look = { size: 'small', icon: GitMerge, className: 'max-w-80 text-attention' } as const
  if (pending.length === 1) {
    return (
      <Button {...look} onClick={() => resumeMergeReview(first.id)}>
        <span className="truncate">Pending: {first.title}</span>
      </Button>
    )
  }
  return (
    <Menu align="start" trigger={<Button {...look}>{pending.length} pending merges</Button>}>
      {pending.map(({ id, title }) => (
        <MenuItem key={id} onSelect={() => resumeMergeReview(id)}>
          {title}
        </MenuItem>
      ))}
    </Menu>
  )
}

/** The left of the footer: the latest operation with its undo, and merges that wait. */
export function UndoStrip({ run }: { run: Run }) {
  const { data } = useApi('operations', 'GET /operations', { query: { run: run.id } })
  const turn = useAction((verb: 'undo' | 'redo', shown: Operation) => turnOver(verb, run.id, shown))
  const [done] = data?.undo ?? []
  const [undone] = data?.redo ?? []
  const offer = (verb: 'undo' | 'redo', name: string, operation: Operation | undefined) =>
    operation && (
      <Button
        variant="link"
        className="h-6"
        title={`${name}: ${operation.label}`}
        onClick={() => turn.pending || turn.run(verb, operation)}
      >
        {name}
      </Button>
    )
  return (
    <>
      <div className="flex min-w-0 items-center gap-3">
        <p role="status" aria-label="Latest action" className="truncate">
          {undone ? `Undone: ${undone.label}` : done?.label}
        </p>
        {offer('redo', 'Redo', undone)}
        {offer('undo', undone ? 'Undo more' : 'Undo', done)}
      </div>
      <PendingMerges run={run} />
    </>
  )
}
