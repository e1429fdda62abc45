import type { BranchRecord, Environment, RunRecord, SharedOptions } from '@anabranch/core'

/** The branch whose options a command runs under. Where that is gone, its run with empty `options`. */
export type CommandOwner = Pick<BranchRecord, 'run' | 'options'> & Partial<Pick<BranchRecord, 'id'>>

/** What the record says of an owner's commands. */
export interface Rules {
  readonly run: RunRecord
  /** The owner's, and the run's where it has none. */
  readonly options: Required<SharedOptions>
  /** That of whoever last started the branch. */
  readonly environment: Environment
}

export type RulesOf = (owner: CommandOwner) => Rules
