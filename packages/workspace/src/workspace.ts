import type { BranchId, Files, Hash, Notice, RunId, RunnerInfo } from '@anabranch/core'
import type { Abilities, Checkout, ServiceSpec } from './api/checkout.ts'
import type {
  Access,
  Command,
  CommandOutcome,
  FileView,
  Placement,
  RunFolders,
  Scope,
  Snapshot,
  SnapshotOptions,
} from './api/types.ts'
import type { EditorFolders } from './editor/folders.ts'
import type { BranchHistory } from './history/history.ts'
import type { IgnoredFiles } from './ignored/ignored-files.ts'
import type { FolderTracker } from './tracker/tracker.ts'
import type { Transfer } from './transfer/transfer.ts'

/** The files of every run in one data folder. */
export interface Workspace {
  readonly runner: RunnerInfo
  readonly can: Abilities
  readonly folders: EditorFolders
  readonly ignored: IgnoredFiles
  readonly history: BranchHistory
  readonly transfer: Transfer
  /**
   * Takes a run's first snapshot, and pins the project's git state. A failure leaves nothing behind.
   * With `prepare`, the files of its first command are then written in the background.
   */
  begin(run: RunId, project: string, options?: SnapshotOptions & { prepare?: boolean }): Promise<Snapshot>
  /** False for an imported run, and for one without a project. */
  beganHere(run: RunId): boolean
  /** The folder's tracked files as they are now. Files of `tracked` count even where they are now ignored. */
  snapshotFolder(
    project: string,
    tracked: Hash,
    options?: SnapshotOptions,
  ): Promise<{ tree: Hash; notices: Notice[] }>
  /** For many snapshots of the user's folder, given by its real path. Close it. */
  track(project: string, options?: Pick<SnapshotOptions, 'variables'>): FolderTracker
  /** New layers that show the project's ignored files and git state as they are now, in place of the branch's own. */
  refreshIgnored(scope: Scope, files: Files): Promise<Files>
  /** Given the variables of the branch's commands, the view also reaches their `/tmp` and home. */
  view(scope: Scope, files: Files, variables?: Access['variables']): FileView
  /** The branch's one checkout, opened if need be, showing `files` and running the services that they record. */
  checkout(scope: Scope, files: Files, access: Access, signal?: AbortSignal): Promise<Checkout>
  /** A checkout of any step that belongs to no branch. The caller closes it. */
  throwaway(scope: Scope, files: Files, access: Access, signal?: AbortSignal): Promise<Checkout>
  /** The branch's checkout, only if it is open. */
  openCheckout(branch: BranchId): Checkout | undefined
  /** The services that ran when these files were taken. */
  servicesOf(run: RunId, files: Files): readonly ServiceSpec[]
  /** The same files with one service fewer, for a branch whose checkout is not open. */
  withoutService(run: RunId, files: Files, name: string): Promise<Files>
  /** Runs a command in the branch's checkout, and takes a snapshot. */
  run(scope: Scope, files: Files, command: Command): Promise<CommandOutcome>
  /** How many checks a placement's workers take at once. Null where they would share this machine. */
  checksAtOnce(placement: Placement): number | null
  /** The branch no longer works. Its checkout closes now if nothing runs there, and otherwise once it is idle. */
  release(scope: Scope): Promise<void>
  /** Frees the ignored files of a released scope whose writes no step will name. */
  abandon(scope: Scope): Promise<void>
  /** Removes what a deleted run kept on disk. */
  remove(run: RunId): Promise<void>
  /** Removes a run's layers but for `live`: those of its start and of every step that it still has. */
  collect(run: RunId, live: Iterable<string>): Promise<void>
  foldersOf(runs: readonly RunId[]): RunFolders[]
  /** The trees that a run's layers are built on. They must be kept even where no step names them. */
  treesInUse(run: RunId): Promise<Hash[]>
  /** Makes later snapshots read every file again. Call it before deleting objects: a cache takes its tree for whole. */
  forgetSnapshots(): Promise<void>
  /** Ends every process. */
  close(): Promise<void>
}
