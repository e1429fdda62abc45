import type { BranchId, RunId } from './ids.ts'
import type { Branch } from './schemas/branch.ts'
import type { Run } from './schemas/run.ts'
import type { Step } from './schemas/step.ts'

/** Data that a client loads again when told that it changed. `graph` means that steps or branches went away. */
export type Topic = 'runs' | 'graph' | 'merges' | 'operations' | 'checks' | 'models' | 'hosts'

/** Stored with the change that it tells of. It carries its subject as it is when sent, so replaying is harmless. */
export type DurableEvent = { seq: number; run: RunId | null } & (
  | { type: 'run'; value: Run }
  | { type: 'branch'; value: Branch }
  | { type: 'step'; value: Step }
  | { type: 'changed'; topic: Topic }
)

/** What a branch is doing between two recorded steps. */
export interface Activity {
  kind: 'queued' | 'thinking' | 'writing' | 'tool' | 'checking' | 'retrying' | 'compacting' | 'delegating'
  /** Such as the running command, or why a request is being retried. */
  title: string
  since: number
  /** The reply or the output so far; of a long one, its end. */
  text: string
}

/** Work that belongs to no branch, such as a first snapshot. The caller names the task in its request. */
export interface Progress {
  task: string
  label: string
  done: number
  total: number | null
}

/** Never stored. `ready` follows the replay, and replaces all activities that the client knew. */
export type LiveEvent =
  | { type: 'ready'; seq: number; activities: { run: RunId; branch: BranchId; activity: Activity }[] }
  | { type: 'activity'; run: RunId; branch: BranchId; activity: Activity | null }
  | { type: 'delta'; run: RunId; branch: BranchId; text: string }
  | ({ type: 'progress' } & Progress)
  /** The client is too far behind to catch up, and must load everything again. */
  | { type: 'reset' }

export type ServerEvent = DurableEvent | LiveEvent
