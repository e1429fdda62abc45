import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ancestorsOf, parentOf } from '@anabranch/trees'
import { nextTick } from '../disk/clock.ts'
import { systemProgram } from '../shell/variables.ts'

/** What has changed in a directory tree since some moment. */
export interface Changed {
  /** Whether anything at or below a path has. */
  within(path: string): boolean
  /** Whether a directory may hold other names than it did. */
  hasOtherNames(directory: string): boolean
}

/** With fewer files, looking at each is quicker than starting a program. */
const MANY_FILES = 1000

/** `find` looks at files many times faster than Node, and off this thread. Null if it could not look at all of them. */
function findNewer(root: string, marker: string, where: readonly string[]): Promise<string[] | null> {
  const args = [...where, '-cnewer', marker, '-print0']
  return new Promise((resolve) => {
    execFile(systemProgram('find'), args, { cwd: root, maxBuffer: 2 ** 27 }, (error, listed) => {
      resolve(error ? null : listed.split('\0').flatMap((path) => (path ? path.slice('./'.length) : [])))
    })
  })
}

/** A second `find` takes the directories named `apart`, so that two cores share the work. */
async function findAll(root: string, marker: string, apart: readonly string[]) {
  // `-path` takes a pattern.
  const paths = apart.filter((name) => /^[\w.-]+$/.test(name)).map((name) => `./${name}`)
  const rest = ['.', ...paths.flatMap((path) => ['-path', path, '-prune', '-o'])]
  const [first, second] = await Promise.all([
    findNewer(root, marker, rest),
    paths.length > 0 ? findNewer(root, marker, paths) : [],
  ])
  return first && second && [...first, ...second]
}

function changedFrom(paths: readonly string[]): Changed {
  const newer = new Set(paths)
  const above = new Set(paths.flatMap(ancestorsOf))
  // Moving a directory changes it and its new parent, but nothing in it.
  const moved = new Set(paths.filter((path) => path !== '' && newer.has(parentOf(path))))
  const isReplaced = (path: string) =>
    newer.has(path) || (moved.size > 0 && ancestorsOf(path).some((at) => moved.has(at)))
  return { within: (path) => above.has(path) || isReplaced(path), hasOtherNames: isReplaced }
}

export type ChangeFinder = ReturnType<typeof changeFinder>

/** Finds what changed in `root` by its change times, which no program can set. Its markers lie in `folder`. */
export function changeFinder(folder: string, root: string) {
  let marker: string | undefined

  /** Counts changes from now on, if there are enough files for that to pay. */
  async function restart(fileCount: number) {
    const next = join(folder, marker?.endsWith('even') ? 'marker-odd' : 'marker-even')
    marker = fileCount < MANY_FILES ? undefined : next
    if (!marker) return
    writeFileSync(marker, '.')
    await nextTick(folder)
  }

  return {
    restart,
    /** Since the last call of either. Null where that is not known. */
    async take(fileCount: number, apart: readonly string[] = []): Promise<Changed | null> {
      const last = marker
      await restart(fileCount)
      const paths = last && (await findAll(root, last, apart))
      return paths ? changedFrom(paths) : null
    },
  }
}
