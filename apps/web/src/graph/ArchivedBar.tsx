import type { Branch } from '@anabranch/core'
import { Archive } from 'lucide-react'
import { setArchived } from '../manage/actions.ts'
import { useAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'

/** Says why the selected branch, which a search or a link may lead to, has no lane. */
export function ArchivedBar({ branch }: { branch: Branch }) {
  const restore = useAction(() => setArchived([branch], false))
  return (
    <div className="pointer-events-auto flex items-center gap-2 rounded-md border bg-surface p-1 pl-3 shadow-float">
      <Archive className="text-muted" />
      <span className="max-w-64 truncate">{branch.label} is archived</span>
      <Button size="small" busy={restore.pending} onClick={() => restore.run()}>
        Restore
      </Button>
    </div>
  )
}
