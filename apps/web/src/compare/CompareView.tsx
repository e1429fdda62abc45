import type { BranchId } from '@anabranch/core'

/** Branches side by side. It takes the place of the graph and the inspector. */
export function CompareView(_props: { branches: readonly BranchId[] }) {
  return null
}
