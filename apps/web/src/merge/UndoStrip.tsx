import type { Operation, Run } from '@anabranch/core'
import { useAction } from '../data/action.ts'
import { useApi } from '../data/queries.ts'
import { Button } from '../ui/Button.tsx'
import { turnOver } from './operations.ts'

/** In the footer: the latest operation with its undo. */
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
    <div className="flex min-w-0 items-center gap-3">
      <p role="status" aria-label="Latest action" className="truncate">
        {undone ? `Undone: ${undone.label}` : done?.label}
      </p>
      {offer('redo', 'Redo', undone)}
      {offer('undo', undone ? 'Undo more' : 'Undo', done)}
    </div>
  )
}
