import { execFile } from 'node:child_process'
import { linkSync } from 'node:fs'
import { promisify } from 'node:util'
import { systemProgram } from '../shell/variables.ts'

const MAX_LINKS = 30_000

/** Returns a function that marks a path of a layer as deleted. Node cannot make the device, but can link to one. */
export function whiteoutMaker(): (path: string) => Promise<void> {
  let first = ''
  let count = 0
  return async (path) => {
    if (count++ % MAX_LINKS !== 0) return linkSync(first, path)
    await promisify(execFile)(systemProgram('mknod'), [path, 'c', '0', '0'])
    first = path
  }
}
