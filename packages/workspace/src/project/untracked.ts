import { join } from 'node:path'
import { ancestorsOf, below, parentOf } from '@anabranch/trees'
import { namesIn, statOf } from '../disk/entries.ts'
import { isWithin } from '../disk/paths.ts'

/** The files of a branch that are in no tree. A caller resolves symlinks itself, one name at a time. */
export interface UntrackedFiles {
  /** The origin that they grew from, unless it is the run's first. */
  readonly origin?: string
  /** Where a path is on disk, or null. */
  locate(path: string): string | null
  /** The names in a directory. `locate` may still deny some. */
  list(directory: string): string[]
}

/** Where an untracked path is on disk, and its status. */
export function statUntracked(files: UntrackedFiles, path: string) {
  const place = files.locate(path)
  const stats = place === null ? null : statOf(place)
  return place !== null && stats ? { place, stats } : null
}

/** Of the files under `root`, only `paths` and what is below them count. */
export interface UntrackedSource {
  readonly root: string
  readonly paths: readonly string[]
}

export function untrackedIn(sources: readonly UntrackedSource[], dataFolder: string): UntrackedFiles {
  const roots = new Map<string, string>()
  const leading = new Map<string, string>()
  for (const { root, paths } of sources) {
    for (const path of paths) {
      roots.set(path, root)
      for (const directory of ancestorsOf(path)) leading.set(directory, root)
    }
  }
  const rootOf = (path: string) => [path, ...ancestorsOf(path)].map((at) => roots.get(at)).find(Boolean)
  return {
    locate(path) {
      const covering = rootOf(path)
      const root = covering ?? leading.get(path)
      if (root === undefined) return null
      const place = join(root, path)
      if (place === dataFolder && isWithin(root, dataFolder)) return null
      const stats = statOf(place)
      return stats && (covering !== undefined || stats.isDirectory()) ? place : null
    },
    list(directory) {
      const root = rootOf(directory)
      if (root !== undefined) return namesIn(join(root, directory))
      const paths = [...roots.keys(), ...leading.keys()].filter((path) => parentOf(path) === directory)
      return paths.map((path) => path.slice(below(directory, '').length))
    },
  }
}

/** One set of files above another, given from the bottom up. Nothing beneath shows at or below a set's `opaque` paths. */
export function stacked(
  sets: readonly { files: UntrackedFiles; opaque: readonly string[] }[],
): UntrackedFiles {
  const fromTop = sets.toReversed().map(({ files, opaque }) => ({ files, opaque: new Set(opaque) }))
  function reaching(path: string) {
    const steps = [path, ...ancestorsOf(path)]
    const last = fromTop.findIndex(({ opaque }) => steps.some((at) => opaque.has(at)))
    return fromTop.slice(0, last + 1 || undefined).map(({ files }) => files)
  }
  return {
    locate: (path) =>
      reaching(path).reduce<string | null>((found, files) => found ?? files.locate(path), null),
    list: (directory) => [...new Set(reaching(directory).flatMap((files) => files.list(directory)))],
  }
}
