import type { BranchId, Files, Notice, PathStat, RunId } from '@anabranch/core'

/** Where a run with no project keeps its files, as the model and its commands see it. */
export const EMPTY_PROJECT_PATH = '/workspace'

/** Whose files are meant. */
export interface Scope {
  readonly run: RunId
  readonly project: string | null
  readonly branch: BranchId
}

/** Where a run keeps files. Other runs use the `shared` folders too. */
export interface RunFolders {
  readonly own: readonly string[]
  readonly shared: readonly string[]
}

export interface Snapshot {
  readonly files: Files
  readonly notices: readonly Notice[]
}

export interface SnapshotOptions {
  onProgress?(done: number, total: number | null): void
  signal?: AbortSignal
  /** The caller's PATH and HOME, by which git and its settings are found. By default the server's own. */
  variables?: Readonly<Record<string, string>>
}

/** Where a branch's processes run, if not on this machine. A local workspace ignores it. */
export interface Placement {
  readonly image: string | null
  /** How many pods to spread over. */
  readonly pods: number | null
  /** Whether the project's ignored files may go to another machine. Null if nobody has said. */
  readonly sendIgnored: boolean | null
  /** Runs where a worker first gets the files, once for each state of their manifests. */
  readonly setup: {
    readonly command: string
    readonly timeoutMs: number
    isManifest(path: string): boolean
  } | null
}

/** What a checkout's processes are given. */
export interface Access {
  readonly network: boolean
  readonly placement?: Placement
  /** The caller's PATH, HOME and the like. Nothing else of the server's environment reaches the command. */
  readonly variables: Readonly<Record<string, string>>
  /** Unix sockets of this machine, each served at 127.0.0.1:port in a private network. */
  readonly hostSockets?: readonly { readonly path: string; readonly port: number }[]
  /** Hides secrets in services' logs. */
  readonly mask?: { stream(emit: (text: string) => void): { write(text: string): void; end(): void } }
}

export interface Command extends Access {
  readonly command: string
  readonly timeoutMs: number
  /** Throws its writes away, as a check does. Such a command may run on any step, beside the branch's own. */
  readonly discard?: boolean
  /** Ends the process tree. What the command wrote until then is still recorded. */
  readonly signal?: AbortSignal
  onOutput?(text: string): void
  /** It must wait for other commands. What this returns is called when the wait is over. */
  onQueued?(): () => void
}

export interface CommandOutcome extends Snapshot {
  readonly ending: 'exited' | 'timed-out' | 'stopped'
  readonly exitCode: number | null
  /** Standard output and error as they came, holding the project's path and never a checkout's. */
  readonly output: string
  /** Advice for the model and the user, such as how to allow the network. */
  readonly hints: readonly string[]
  readonly durationMs: number
}

/** A branch's files at one step, ignored ones included. Paths are relative to the project, or absolute under it. */
export interface FileView {
  /** What a read or a write of this path would meet. */
  stat(path: string): Promise<PathStat>
  /** Follows symlinks within the project. Returns the path as the tree has it. */
  read(path: string): Promise<{ path: string; bytes: Uint8Array }>
  /** Creates missing directories, and keeps the executable bit. */
  write(path: string, bytes: Uint8Array): Promise<{ path: string; files: Files }>
  glob(pattern: string, under?: string): Promise<string[]>
  /** Runs off the main thread under a deadline, so that no pattern can hang the server. */
  grep(pattern: string, under?: string, signal?: AbortSignal, options?: GrepOptions): Promise<GrepOutcome>
}

export interface GrepOptions {
  /** Without a slash it matches a file's name, and otherwise its path in the project or below the start. */
  readonly glob?: string
  readonly ignoreCase?: boolean
  /** How many lines to add before and after each match. */
  readonly context?: number
  /** Only each file's first match. */
  readonly filesOnly?: boolean
}

export interface GrepOutcome {
  readonly matches: readonly { path: string; line: number; text: string; isContext?: true }[]
  /** There were more matches than the limit. */
  readonly truncated: boolean
}
