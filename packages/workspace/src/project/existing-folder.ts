import { statSync } from 'node:fs'
import { AnabranchError } from '@anabranch/core'
import { realPathOf } from '../disk/entries.ts'

/** A project's real path. It may have been moved or removed since its run began. */
export function existingFolder(project: string): string {
  const folder = realPathOf(project)
  if (folder !== null && statSync(folder).isDirectory()) return folder
  throw new AnabranchError('no-such-folder', `${project} is not a folder.`, {
    hint: 'Check the path. If the project has moved, start a run from its new place.',
    kind: 'not-found',
  })
}
