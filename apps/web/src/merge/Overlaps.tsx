import type { Branch } from '@anabranch/core'
import { Layers2 } from 'lucide-react'
import { useApi } from '../data/queries.ts'
import { revealUnseen } from '../ui/safe-text.ts'
import { useLabels } from './SideHeading.tsx'

/** All cards share one request. With many forks at work, asking at each step would never pause. */
const EVERY_MS = 1500

/** On a tip card: the files that its siblings are changing too. */
export function Overlaps({ branch }: { branch: Branch }) {
  const input = { params: { run: branch.run } }
  const { data = [] } = useApi('fixed', 'GET /runs/:run/overlaps', input, {
    refetchInterval: EVERY_MS,
    gcTime: 0,
  })
  const shared = data.filter(({ branches }) => branches.includes(branch.id))
  const others = [...new Set(shared.flatMap(({ branches }) => branches))].filter((id) => id !== branch.id)
  const names = useLabels(others)
  if (shared.length === 0) return null
  const paths = shared.map(({ path }) => revealUnseen(path))
  return (
    <p
      title={`Also changed by ${names}:\n${paths.slice(0, 20).join('\n')}`}
      className="flex gap-1.5 text-xs text-muted"
    >
      <Layers2 />
      <span className="line-clamp-2 wrap-anywhere">
        Overlaps {others.length > 2 ? `${others.length} siblings` : names} in {paths[0]?.split('/').at(-1)}
        {paths.length > 1 && ` and ${paths.length - 1} more`}
      </span>
    </p>
  )
}
