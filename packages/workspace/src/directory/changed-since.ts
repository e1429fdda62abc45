import { execFile } from 'node:child_process'
import { ancestorsOf } from '@anabranch/trees'
import { systemProgram } from '../shell/variables.ts'

/**
 * The entries at or below `paths` that changed after the file `marker` was written, and the directories above them.
 * `find` looks at files many times faster than Node, and off this thread. Null if it could not look at all of them.
 */
export function changedSince(
  root: string,
  paths: readonly string[],
  marker: string,
): Promise<Set<string> | null> {
  const args = [...paths.map((path) => `./${path}`), '-cnewer', marker, '-print0']
  return new Promise((resolve) => {
    execFile(systemProgram('find'), args, { cwd: root, maxBuffer: 2 ** 27 }, (error, listed) => {
      const changed = listed.split('\0').map((path) => path.slice('./'.length))
      resolve(error ? null : new Set(changed.flatMap((path) => [path, ...ancestorsOf(path)])))
    })
  })
}
