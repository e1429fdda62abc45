import type { BranchId, Hash, RunId, StepId } from './ids.ts'
import type { PromptBlock } from './schemas/blocks.ts'
import type { Approval, BranchOptions, BranchStatus } from './schemas/branch.ts'
import type { ChangeCounts, Result, Spend } from './schemas/outcomes.ts'
import type { RunOptions } from './schemas/run.ts'
import type { Origin, StepDetail, StepKind } from './schemas/step.ts'

// What the store keeps. `Run`, `Branch` and `Step` are what the API shows of it.

/** All that a branch sees: the tracked files, and the runner's name for its stack of ignored-file layers. */
export interface Files {
  readonly tree: Hash
  readonly layers: string | null
}

export interface RunRecord {
  readonly id: RunId
  readonly title: string
  readonly project: string | null
  readonly start: Files
  readonly options: RunOptions
  readonly scripted: boolean
  readonly archived: boolean
  /** Not whole, because it is being imported or deleted. */
  readonly hidden: boolean
  readonly createdAt: number
  readonly updatedAt: number
}

export interface StepRecord extends Files {
  readonly id: StepId
  readonly run: RunId
  readonly branch: BranchId
  readonly parent: StepId | null
  readonly base: StepId | null
  readonly merged: readonly StepId[]
  readonly kind: StepKind
  readonly name: string
  readonly depth: number
  readonly content: Hash
  readonly settings: Hash
  /** The files that a file tool read here. */
  readonly reads: readonly string[]
  readonly detail: Readonly<StepDetail>
  /** Covers every other field, and the parent's checksum. */
  readonly checksum: Hash
  readonly createdAt: number
}

/** A message to a branch. It becomes a prompt step when the branch reads it. */
export interface Instruction {
  readonly origin: Origin
  /** The task as it was given, which names the step. */
  readonly text: string
  /** What the model is sent, where that is more than `text`. */
  readonly blocks?: readonly PromptBlock[]
}

export interface BranchRecord {
  readonly id: BranchId
  readonly run: RunId
  readonly number: string
  readonly label: string
  readonly parent: BranchId | null
  readonly forkedFrom: StepId | null
  readonly head: StepId
  readonly status: BranchStatus
  readonly result: Result | null
  readonly origin: Origin
  /** For an agent's child: the id of the tool call that made it. */
  readonly call: string | null
  readonly instruction: Instruction | null
  readonly inbox: readonly Instruction[]
  /** The settings that its next step will name. */
  readonly settings: Hash
  readonly options: BranchOptions
  readonly approval: Approval | null
  /** The call whose command has started and has no recorded result yet. */
  readonly inFlight: string | null
  readonly changes: ChangeCounts | null
  readonly archived: boolean
  /** In no list and no graph: the project's folder, or a fork that was undone. */
  readonly hidden: boolean
  readonly createdAt: number
  readonly activeMs: number
}

/** One request attempt. */
export interface SpendRecord extends Spend {
  readonly run: RunId
  readonly branch: BranchId
  readonly step: StepId | null
  readonly model: string
  /** Spent by another agent, and only read from its log. */
  readonly imported: boolean
}
