import type { BranchRecord } from '@anabranch/core'

/** The branch whose options a command runs under. Where that is gone, its run with empty `options`. */
export type CommandOwner = Pick<BranchRecord, 'run' | 'options'> & Partial<Pick<BranchRecord, 'id'>>
