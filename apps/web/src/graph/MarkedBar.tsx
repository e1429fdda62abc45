import { Archive, Columns3, GitMerge, X } from 'lucide-react'
import { setArchived } from '../manage/actions.ts'
import { compareMarked, markedBranches, mergeMarked } from '../state/marks.ts'
import { setMarked, useView } from '../state/view.ts'
import { attempt } from '../ui/action.ts'
import { Button, IconButton } from '../ui/Button.tsx'
import type { Layout } from './layout.ts'

export function MarkedBar({ layout }: { layout: Layout }) {
  const count = useView((view) => view.marked.filter((id) => layout.laneOf.has(id)).length)
  if (count === 0) return null
  return (
    <div
      role="toolbar"
      aria-label="Marked branches"
      className="pointer-events-auto flex animate-appear items-center gap-1.5 rounded-md border bg-surface p-1 pl-3 shadow-float"
    >
      <span className="mr-1 font-semibold whitespace-nowrap tabular-nums">{count} marked</span>
      <Button variant="primary" icon={Columns3} keys="C" disabled={count < 2} onClick={compareMarked}>
        Compare
      </Button>
      <Button icon={GitMerge} keys="M" onClick={mergeMarked}>
        Merge
      </Button>
      <IconButton
        icon={Archive}
        label="Archive"
        onClick={() => attempt(() => setArchived(markedBranches(), true))}
      />
      <IconButton icon={X} label="Clear the marks" onClick={() => setMarked([])} />
    </div>
  )
}
