import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { AnabranchError, type ObjectStore, type RunId } from '@anabranch/core'
import { removeAll } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import type { Limits } from '../snapshot/limits.ts'

/** What every part of one workspace shares. */
export interface Context {
  readonly objects: ObjectStore
  /** The data folder's real path. */
  readonly home: string
  /** The workspace's own part of it. */
  readonly root: string
  /** Under `root`. Nothing in it outlives this process. */
  readonly scratch: string
  readonly limits: Limits
}

/** Ids may come from someone else's archive, and they become names on disk. */
export function asFileName(id: string): string {
  if (/^[\w-]{1,100}$/.test(id)) return id
  throw new AnabranchError('invalid-id', `${JSON.stringify(id)} is not a valid id.`, {
    hint: 'An id holds only letters, digits, "-" and "_".',
  })
}

export const runFolder = ({ root }: Context, run: RunId) => join(root, 'runs', asFileName(run))

export function newScratchFolder({ scratch }: Context): string {
  const folder = join(scratch, randomName())
  mkdirSync(folder, { recursive: true })
  return folder
}

/** Runs `work` with a new scratch folder, and then removes whatever is still there. */
export function withScratchFolder<T>(context: Context, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = newScratchFolder(context)
  return work(folder).finally(() => removeAll(folder))
}
