import type { Duplex, Readable, Writable } from 'node:stream'
import type { Files } from '@anabranch/core'
import type { Access, Command, CommandOutcome, Snapshot } from './types.ts'

/** What a runner can do. Callers ask this, never which runner it is. */
export interface Abilities {
  /** Processes see the project at its own path, their own `/tmp` and home, and little else. */
  readonly confinesFiles: boolean
  /** Unless `Access.network` is set, a checkout has its own ports and reaches nothing but `hostSockets`. */
  readonly privateNetwork: boolean
}

export interface ExtraMount {
  /** A file or folder of this machine. One that is missing is skipped. */
  readonly path: string
  /** By default the same path. */
  readonly at?: string
  readonly writable?: boolean
}

/** A long-lived process, such as a terminal's shell or an agent. Snapshots do not pause it, and forks do not restart it. */
export interface Program {
  readonly argv: readonly [string, ...string[]]
  /** In place of the checkout's. */
  readonly variables?: Access['variables']
  /** In place of the checkout's: true gives this process alone the machine's network. */
  readonly network?: boolean
  /** What a sandbox shows to this process alone. */
  readonly mounts?: readonly ExtraMount[]
}

export interface Process {
  readonly stdin: Writable
  readonly stdout: Readable
  readonly stderr: Readable
  /** Its exit status, once it and what it started have gone. */
  readonly exited: Promise<number>
  kill(): Promise<void>
}

/** Shows a checkout's files at the project's path to programs that keep all the user's other rights. */
export interface ProjectMount extends Pick<Process, 'exited' | 'kill'> {
  /** The command line that runs `argv` so. It holds until the mount is killed, or has exited. */
  wrap(argv: readonly string[], folder: string): string[]
}

/** What a step records of a running service. */
export interface ServiceSpec {
  readonly name: string
  readonly command: string
  /** Where it listened. A restart waits for these. */
  readonly ports: readonly number[]
  /** Text that it printed once it was ready. A restart waits for this too. */
  readonly readyText?: string
}

export interface ServiceState extends ServiceSpec {
  readonly status: 'running' | 'exited' | 'stopped'
  readonly exitCode: number | null
  readonly startedAt: number
}

export interface ServiceWait {
  /** A port that must accept connections, or any port of the service. */
  readonly port?: number | 'any'
  /** Text that must appear in its output. */
  readonly text?: string
  /** It prints that text at every start, so a restart waits for it too. */
  readonly isStartup?: boolean
  /** All its processes must be waiting, as a server's are once it has started. */
  readonly settled?: boolean
  readonly timeoutMs: number
  readonly signal?: AbortSignal
}

export interface Services {
  /** With those that have ended since the checkout opened. */
  list(): Promise<ServiceState[]>
  /** Resolves once its shell runs. The next snapshot records it. */
  start(command: string, name?: string): Promise<ServiceState>
  /** Its output from the position `after`, or what is new since the last read that gave none. */
  read(name: string, after?: number): Promise<{ text: string; cursor: number; skipped: number }>
  wait(name: string, until: ServiceWait): Promise<'ready' | 'ended' | 'timed-out'>
  /** Sends SIGTERM, and SIGKILL a few seconds later. */
  stop(name: string): Promise<void>
}

/** A branch's live machine: its files, processes, network, `/tmp` and home. Ask the workspace again for one that has closed. */
export interface Checkout {
  /** Where its processes find the project. Without a sandbox that is not the project's own path. */
  readonly folder: string
  /** Where this process can read the project's live files. It holds only while a process runs, and is null on a worker. */
  readonly root: string | null
  /** Its processes' `$PORT`, which is set where they share the machine's network. */
  readonly port: number | null
  /** The files of its last snapshot or sync. */
  readonly files: Files
  readonly services: Services
  readonly closed: Promise<void>
  /** Runs a shell command to its end, and takes no snapshot. Several may run at once. */
  exec(
    command: Pick<Command, 'command' | 'timeoutMs' | 'signal' | 'onOutput' | 'onQueued'>,
  ): Promise<Omit<CommandOutcome, keyof Snapshot>>
  /** The checkout stays open while the process lives. */
  spawn(program: Program): Promise<Process>
  /** Null where nothing can be mounted. The checkout stays open while the mount lasts. */
  mountProject(): Promise<ProjectMount | null>
  /** What is there now, with commands and services paused. Record it in a step if it differs from `files`. */
  snapshot(): Promise<Snapshot>
  /**
   * Brings in a merge or a file tool's write under the running processes, whose own writes stay.
   * Files with another history, as after an undo, replace everything: commands end, the recorded services
   * start again, and only spawned programs go on.
   */
  sync(files: Files): Promise<void>
  /** Whether one of its snapshots since the last sync gave these files. */
  hasTaken(files: Files): boolean
  /** A connection to a port on the loopback of its network. It stays open while the connection does. */
  connect(port: number): Promise<Duplex>
  /** Ends its processes, and drops what no snapshot took. */
  close(): Promise<void>
}
