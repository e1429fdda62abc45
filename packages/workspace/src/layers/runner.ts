import type { Socket } from 'node:net'
import { resolve } from 'node:path'
import type { Files, Hash, Notice, RunId } from '@anabranch/core'
import type { Abilities, Program } from '../api/checkout.ts'
import { type Access, EMPTY_PROJECT_PATH, type Scope, type Snapshot } from '../api/types.ts'
import { realPathOf } from '../disk/entries.ts'
import type { PathSwap } from '../disk/path-swap.ts'
import type { StoredOrigin } from '../project/origin.ts'
import type { UntrackedFiles } from '../project/untracked.ts'
import type { SpawnOptions } from '../shell/execute.ts'
import type { Homes } from './homes.ts'
import type { Changes } from './layered.ts'
import type { UntrackedWrite } from './written.ts'

/** Where a volume's files are. */
export interface Place {
  /** As this process reads them. */
  readonly root: string
  /** As a process that is being started finds them. */
  readonly source: string
  /** The rest is there only without a sandbox. Git looks for no repository from here up. */
  readonly ceiling?: string
  readonly inward?: PathSwap
  readonly outward?: PathSwap
  /** A process may have stayed behind that can still write here. */
  onStrays?(): void
}

export interface Captured extends Snapshot {
  /** Since the last capture, where they were listed. Those of the tree need not be. */
  readonly changes?: Changes
}

/** Real files that processes change: a checkout's project, or its `/tmp` and home, whose tree is always empty. */
export interface Volume {
  /** Only while no process runs, and nothing has been written since the last capture. */
  show(files: Files, signal?: AbortSignal): Promise<readonly Notice[]>
  place(): Place
  /** Whoever called has made the volume show these files, by writing to its place. */
  assume(files: Files): void
  /**
   * Takes what is there. `quiet` says that no process is left, so `show` will come before the next.
   * Processes may go on once this resolves, while the function that it gives saves what was taken.
   */
  capture(quiet: boolean): Promise<() => Promise<Captured>>
  /** The layers that it reads from, which a collection must keep. */
  inUse(): string[]
  close(): Promise<void>
}

export interface ProjectVolume extends Volume {
  origin(): StoredOrigin
}

export interface HomeVolume extends Volume {
  /** Paths that a sandbox makes for itself, such as mount points. They alone count as no change. */
  readonly scaffolding: Set<string>
}

export interface Volumes {
  readonly project: ProjectVolume
  readonly home: HomeVolume
}

/** Starts the processes of one checkout, and owns its network. */
export interface Host {
  prepare(volumes: Volumes, options: Access & Pick<Program, 'mounts'>): Promise<SpawnOptions>
  /** The start of a command line that puts the project's volume at its path, and confines nothing. */
  unconfined?(volumes: Volumes, folder: string): string[]
  /** The `$PORT` of processes on the machine's network. */
  readonly port: number
  connect(port: number, network: boolean): Promise<Socket>
  close(): Promise<void>
}

/** Gives checkouts real files and a way to run processes, and keeps what they write beside the tree. */
export interface Runner {
  readonly can: Abilities
  readonly homes: Homes
  /** Whether a directory that was there before can be renamed in one call. */
  readonly renamesDirectories: boolean
  open(scope: Scope): Promise<Volumes & { readonly host: Host }>
  untrackedOf(scope: Scope, files: Files): Promise<UntrackedFiles>
  writeUntracked(scope: Scope, files: Files, write: UntrackedWrite): Promise<Files>
  /** Layers that show an origin's untracked files. */
  adopt(scope: Scope, origin: StoredOrigin, tree: Hash): Promise<string>
  /** Does ahead what a run's first command would wait for. */
  prepare?(run: RunId, files: Files, signal: AbortSignal): Promise<void>
  /** Lets go of what a released scope wrote, whose stacks are about to be removed. */
  abandon(scope: Scope): Promise<void>
  /** Resolves once every stack that a step names has been saved. */
  settled(): Promise<void>
  /** Frees the disk that neither a step nor a busy branch needs. */
  dropIdle(): Promise<void>
  /** Stops trusting what it remembers of earlier snapshots. */
  forgetSnapshots(): Promise<void>
  close(): Promise<void>
}

/** The project's path as the run has it, and then its real one if that differs. */
export function projectPaths({ project }: Pick<Scope, 'project'>): [string, ...string[]] {
  if (project === null) return [EMPTY_PROJECT_PATH]
  const given = resolve(project)
  const real = realPathOf(given) ?? given
  return real === given ? [given] : [given, real]
}

export const MISSING_LAYER: Notice = {
  code: 'missing-layer',
  message:
    "The ignored files that this branch had written are not here, so it goes on without them. They were removed, or made by another runner or machine. `anabranch update` brings in the project's.",
}
