import type { BranchId } from '@anabranch/core'
import { useGraphPart } from '../state/open-run.ts'

export const useLabels = (ids: readonly BranchId[]) =>
  useGraphPart(({ branches }) =>
    new Intl.ListFormat('en-GB').format(ids.map((id) => branches.get(id)?.label ?? id)),
  ) ?? ''

/** A side's name, over what it was asked to do. */
export function SideHeading({ branches }: { branches: readonly BranchId[] }) {
  const instruction = useGraphPart((graph) => branches[0] && graph.branches.get(branches[0])?.instruction)
  return (
    <div className="min-w-0 flex-1" dir="auto">
      <p className="truncate font-semibold">{useLabels(branches)}</p>
      <p className="truncate text-sm text-muted" title={instruction?.slice(0, 1000)}>
        {instruction?.slice(0, 300) ?? 'It went on without an instruction'}
      </p>
    </div>
  )
}
