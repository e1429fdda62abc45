import type { Run } from '@anabranch/core'

/** In the header: spend, budget and what the cache saved. */
export function RunCost(_props: { run: Run }) {
  return null
}
