import type { Branch } from '@anabranch/core'
import { FolderCheck } from 'lucide-react'
import { useApi } from '../data/queries.ts'
import { useGraphPart } from '../state/open-run.ts'

/** On a tip card: whether the branch's files have gone to the folder. */
export function AppliedMark({ branch }: { branch: Branch }) {
  const { data } = useApi('operations', 'GET /runs/:run/applied', { params: { run: branch.run } })
  const step = data?.find((applied) => applied.branch === branch.id)?.step
  const isCurrent = useGraphPart(
    ({ steps }) => step && steps.get(step)?.tree === steps.get(branch.head)?.tree,
  )
  if (!step) return null
  return (
    <p className="flex items-center gap-1.5 text-xs text-muted">
      <FolderCheck />
      {isCurrent ? 'Applied to the folder' : 'Applied, and changed since'}
    </p>
  )
}
