import { resolve } from 'node:path'
import type { Files, Hash, Notice, RunId } from '@anabranch/core'
import { type Command, EMPTY_PROJECT_PATH, type Scope, type Snapshot } from '../api/types.ts'
import { realPathOf } from '../disk/entries.ts'
import type { StoredOrigin } from '../project/origin.ts'
import type { UntrackedFiles } from '../project/untracked.ts'
import type { Execution } from '../shell/execute.ts'

export interface UntrackedWrite {
  readonly path: string
  readonly bytes: Uint8Array
  readonly executable: boolean
}

/** Gives commands real files, and keeps what they write beside the tree. One branch makes one change at a time. */
export interface Runner {
  run(scope: Scope, files: Files, command: Command): Promise<Snapshot & Execution>
  withUntracked<T>(scope: Scope, files: Files, work: (untracked: UntrackedFiles) => Promise<T>): Promise<T>
  writeUntracked(scope: Scope, files: Files, write: UntrackedWrite): Promise<Files>
  /** Layers that show an origin's untracked files. */
  adopt(scope: Scope, origin: StoredOrigin, tree: Hash): Promise<string>
  release(scope: Scope): Promise<void>
  /** Lets go of a run whose folder is about to be removed. */
  forget(run: RunId): Promise<void>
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
