import type { Branch } from '@anabranch/core'
import { Archive } from 'lucide-react'
import { setArchived } from '../manage/actions.ts'
import { ActionButton } from '../ui/Button.tsx'

/** Says why the selected branch, which a search or a link may lead to, has no lane. */
export function ArchivedBar({ branch }: { branch: Branch }) {
  return (
    <div className="pointer-events-auto flex items-center gap-2 rounded-md border bg-surface p-1 pl-3 shadow-float">
      <Archive className="text-muted" />
      <span className="max-w-64 truncate">{branch.label} is archived</span>
      <ActionButton size="small" action={() => setArchived([branch], false)}>
        Restore
      </ActionButton>
    </div>
  )
}
