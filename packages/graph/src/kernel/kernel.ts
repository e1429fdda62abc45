import type { Commands } from '@anabranch/commands'
import type { StepDraft } from '@anabranch/conversation'
import type {
  BranchId,
  BranchRecord,
  CheckOutcome,
  Environment,
  Files,
  Hash,
  MergeId,
  Operation,
  StepId,
} from '@anabranch/core'
import type { MergeRecord, OperationRecord } from '@anabranch/store'
import type { Workspace } from '@anabranch/workspace'
import type { Records } from '../record/records.ts'
import type { Driver } from './driver.ts'
import type { Events } from './events.ts'
import type { Scheduler } from './scheduler.ts'
import type { Writer } from './writer.ts'

/** Undoes an operation, or redoes one that is undone. It calls `finish` in the transaction that records this. */
export type UndoHandler = (operation: OperationRecord, finish: () => void) => Promise<void>

/** Gives a branch whose head has no files its first: the step to append, and the settings to go on with. */
export type FileSource = (branch: BranchRecord) => Promise<{ draft: StepDraft; settings: Hash }>

/** A setup command that has run, as a step that is yet to be recorded. */
export interface Setup {
  readonly command: string
  readonly files: Files
  readonly draft: StepDraft
}

/** What a feature did for a merge while it was pending counts, whoever lands it. */
export interface MergeReview {
  /** The commands that have run on these merged files, and so need not run again. */
  resultsOf(merge: MergeId, key: string): { setup?: Setup; check?: CheckOutcome }
  /** Called in the transaction that lands it. */
  onLanded(merge: MergeRecord): void
}

/** What the kernel's functions work on, which nothing outside it sees. All that must outlive the process is in `store` and `workspace`. */
export interface Kernel extends Records {
  readonly workspace: Workspace
  readonly driver: Driver
  /** In place of the driver, for the branches whose agent now works in the user's terminal. */
  readonly listeners: Map<BranchId, Pick<Driver, 'run'>>
  readonly writer: Writer
  readonly scheduler: Scheduler
  readonly events: Events
  readonly commands: Commands
  /** Features register here. An operation of any other kind is undone by moving its branches back. */
  readonly undoHandlers: Map<Operation['kind'], UndoHandler>
  fileSource?: FileSource
  mergeReview?: MergeReview
  /** Puts a question to a branch's driver, on that branch's account. */
  ask(
    branch: BranchRecord,
    question: { after: StepId; text: string },
    environment?: Environment,
    signal?: AbortSignal,
  ): Promise<string>
  /** The server's own, for callers that send none. */
  readonly environment: Environment
  /** What callers sent, by the branch that they started. It holds keys, so it is never stored. */
  readonly environments: Map<BranchId, Environment>
  /** The head at which each branch was allowed its next call. A model server may use a call's id again. */
  readonly grants: Map<BranchId, string>
  /** Branches that were stopped until they were last resumed. Their stopped children resume with them. */
  readonly resumedFromStop: Set<BranchId>
  /** Runs one undo or redo at a time, so that two quick ones take back two operations. */
  undoInTurn<T>(work: () => Promise<T>): Promise<T>
  /** Aborts when the kernel closes. Work outside a branch's loop must end with it. */
  readonly closing: AbortSignal
}

/** What the branch's caller sent, or else the server's own. Forks take their parent's when they are made. */
export const environmentOf = (kernel: Kernel, branch: { id?: BranchId } | undefined): Environment =>
  (branch?.id && kernel.environments.get(branch.id)) ?? kernel.environment
