import type { Run } from '@anabranch/core'
import { GitMerge } from 'lucide-react'
import { useApi } from '../data/queries.ts'
import { openMergeReview, useMergeReview } from '../state/merge-review.ts'
import { Button } from '../ui/Button.tsx'
import { Menu, MenuItem } from '../ui/Menu.tsx'

/** In the footer: the merges that were left to finish later. */
export function PendingMerges({ run }: { run: Run }) {
  const { data: pending = [] } = useApi('merges', 'GET /runs/:run/merges', { params: { run: run.id } })
  const reviewing = useMergeReview()
  const [first] = pending
  if (!first || reviewing) return null
  const look = { size: 'small', icon: GitMerge, className: 'max-w-80 text-attention' } as const
  if (pending.length === 1) {
    return (
      <Button {...look} onClick={() => openMergeReview({ pending: first.id })}>
        <span className="truncate">Pending: {first.title}</span>
      </Button>
    )
  }
  return (
    <Menu align="start" trigger={<Button {...look}>{pending.length} pending merges</Button>}>
      {pending.map(({ id, title }) => (
        <MenuItem key={id} onSelect={() => openMergeReview({ pending: id })}>
          {title}
        </MenuItem>
      ))}
    </Menu>
  )
}
