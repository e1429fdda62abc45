import type { Mask, Route } from '@anabranch/commands'
import type { Call, Claim, History, LoadedStep, StepDraft, ToolAnswer } from '@anabranch/conversation'
import type {
  Activity,
  AnabranchError,
  Approval,
  BranchId,
  BranchRecord,
  ConflictSegment,
  DelegatedTask,
  Environment,
  Files,
  Frozen,
  Merge,
  ModelSelection,
  Notice,
  ObjectStore,
  RunRecord,
  Settings,
  SpendRecord,
  StartMerge,
  StepId,
  StepRecord,
  StepWork,
} from '@anabranch/core'
import type { Access, Checkout, Command, CommandOutcome, FileView, Workspace } from '@anabranch/workspace'
import type { NamedBudget } from '../record/budgets.ts'

export interface StartRequest {
  readonly run: RunRecord
  /** Files that are not to be read, even as instructions. */
  readonly hide: readonly string[]
  readonly inherited: Frozen<Settings>
  readonly selection: ModelSelection
  readonly environment: Environment
}

/** `turn-ended`: the head is a final step, which the kernel now judges. */
export type StopReason = { type: 'turn-ended' } | { type: 'needs-approval'; approval: Approval }

/** The kernel decides whether a branch may work, and what its status is. A driver decides what happens next. */
export interface Driver {
  /** Refuses, before anything is recorded, what it could not run. Returns `inherited` itself if that will do. */
  admit(request: StartRequest): Promise<Frozen<Settings>>
  /** Records what must come before the messages that wait. */
  prepare?(branch: BranchHandle): void
  /** Works until the turn ends or an approval is needed, and throws once the signal fires. */
  run(branch: BranchHandle, signal: AbortSignal): Promise<StopReason>
  /** Answers a question about the conversation up to a step, and records no step. */
  ask?(branch: BranchHandle, question: { after: StepId; text: string }, signal: AbortSignal): Promise<string>
  /** Names a call's step, and says what it did. `external` says that the call acts beyond any sandbox. */
  describeCall?(call: Call, output: string): { title: string; work?: StepWork; external?: boolean }
  /** The branch has stopped working, so what was held for it can go. */
  release?(branch: BranchRecord): Promise<void>
}

/** All that a driver can do: read the record, and work one branch. */
export interface BranchHandle {
  readonly id: BranchId
  readonly history: History
  readonly objects: ObjectStore
  /** What its checkouts can do. */
  readonly can: Workspace['can']
  record(): BranchRecord
  run(): RunRecord
  head(): LoadedStep
  environment(): Environment

  /** All that `work` records is on disk when this returns, or none of it. It must not await. */
  transaction<T>(work: () => T): T
  append(draft: StepDraft): StepRecord
  appendResult(call: Call, answer: ToolAnswer): StepRecord
  /** Records that a call has begun, so that it is not run again after a crash. */
  markStarted(call: string): void
  /** The safe point between two model calls: waiting merges land, and waiting messages are recorded. */
  checkpoint(): Promise<void>
  /** A message waits for `checkpoint`. Calls that have not begun should give way to it. */
  hasMessages(): boolean
  /**
   * What a person must allow before the command, or the external tool, may run. Nothing if it may. `part` names one
   * of several things that the open call does. If that is denied, the driver is run again with no step added.
   */
  approvalFor(command: string, tool?: string, part?: string): Approval | undefined
  /** What keeps a claim from being true at the head, and whether the driver may still mend it. */
  verifyClaim(claim: Claim): Promise<{ problem: AnabranchError; mayRetry: boolean } | undefined>

  budgets(): NamedBudget[]
  spend(spend: Omit<SpendRecord, 'run' | 'branch' | 'imported'>): void
  /** Shows what the branch is doing now, and `stream` adds live text to that. */
  show(kind: Activity['kind'], title?: string): void
  stream(text: string): void

  /** `owner` is a child, when these are its files. */
  view(files: Files, owner?: BranchId): FileView
  /** Throws `HostRefused` unless the branch may reach the URL. Ask for each redirect too, and connect by the route. */
  checkUrl(url: URL): Promise<Route>
  /** The hosts that its checkout was refused since this was last asked. `exec` gives its own. */
  takeRefusals(mask: Mask): Notice[]
  exec(files: Files, command: Pick<Command, 'command' | 'timeoutMs' | 'signal'>): Promise<CommandOutcome>

  /** What its processes are given, and how their output must be masked. */
  access(files?: Files): Promise<Access & { mask: Mask }>
  /** The branch's checkout, showing `files` or else the head's. Record each snapshot that differs from those. */
  checkout(files?: Files, signal?: AbortSignal): Promise<Checkout>

  /** The branches that it started itself. */
  children(): BranchRecord[]
  /** `from` names an earlier step to start children from. */
  delegate(call: string, signal: AbortSignal, from?: string): Delegation
  /** Works out a merge into this branch. Unless it conflicts or is empty, call `land` once no call is open. */
  prepareMerge(
    request: StartMerge,
  ): Promise<{ merge: Merge; land?(): void; segmentsOf?(path: string): ConflictSegment[] | undefined }>
}

/** One request for children. Made again after a stop or a restart, it finds the same children. */
export interface Delegation {
  /** The children made so far, in order. */
  made(): BranchRecord[]
  /** Refuses now if these tasks, and `more` children beside them, could not be started. */
  validate(tasks: readonly DelegatedTask[], more: number): Promise<void>
  /** Starts forks of the parent, or of the child `from`. */
  fork(tasks: readonly DelegatedTask[], from?: BranchRecord): Promise<BranchRecord[]>
  /** Starts agents that have the parent's files and none of its conversation. */
  spawn(tasks: readonly DelegatedTask[]): Promise<BranchRecord[]>
  retry(child: BranchRecord): Promise<unknown>
  send(child: BranchRecord, prompt: string): Promise<unknown>
  /** How many messages a child has been given, read or not. */
  countMessages(child: BranchRecord): number
  /** Returns the children once they have stopped working. Throws `ApprovalNeeded` to pass on a child's. */
  wait(children: readonly BranchRecord[]): Promise<BranchRecord[]>
}

/** All that an agent's children lack is an approval. The agent then waits for the same one. */
export class ApprovalNeeded extends Error {
  constructor(readonly approval: Approval) {
    super('A child waits for an approval.')
  }
}
