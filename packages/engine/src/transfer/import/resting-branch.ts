import type { BranchRecord } from '@anabranch/core'

/** What every branch that an import makes begins with. */
export const restingBranch = {
  origin: 'import',
  call: null,
  inbox: [],
  options: {},
  approval: null,
  inFlight: null,
  changes: null,
  archived: false,
  hidden: false,
  activeMs: 0,
} as const satisfies Partial<BranchRecord>
