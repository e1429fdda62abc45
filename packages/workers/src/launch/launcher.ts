import type { Argv, ProcessEnv } from './programs.ts'

/** It has Node, git, bash and compilers. */
export const defaultImage = (env: ProcessEnv) =>
  env.ANABRANCH_IMAGE?.trim() || 'docker.io/library/node:22-trixie'

/** Every image lets anyone write to /tmp, and a new volume there inherits that. */
export const WORKER_FOLDER = '/tmp/anabranch'

export const WORKER_USER = 1000

/** A sandbox shows these folders read-only, so a project in one needs its mount point made for it. */
export const mountPointsFor = (project: string | null) =>
  project && /^\/(usr|opt|etc|snap)\//.test(project) ? [project] : []

/** What a worker is made of. */
export interface WorkerSpec {
  readonly image: string
  readonly mountPoints: readonly string[]
}

/** One container or pod, before it exists. */
export interface Launch {
  /** Comes before `enter`, where that does not make it. */
  create?(signal: AbortSignal): Promise<void>
  /** The start of a command line that runs a program there, with its standard input and output. */
  readonly enter: Argv
  /** Does no harm if it is gone, or never was. */
  readonly remove: Argv
}

export interface Launcher {
  /** How many ways it has to confine a worker. They are numbered from the tightest. */
  readonly confinements: number
  readonly mayShareProc: boolean
  /** What to check when a worker does not start. */
  readonly hint: string
  launch(name: string, confinement: number): Launch
}
