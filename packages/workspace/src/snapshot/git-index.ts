import { posix } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { type Notice, toAnabranchError } from '@anabranch/core'
import { ancestorsOf, below, type Listing, parentOf } from '@anabranch/trees'
import { ifVisible, statOf } from '../disk/entries.ts'
import { bytesOfFile, type GitFiles, type Index, readIndex } from './index-file.ts'

/** Finds the repository whose work tree starts at a directory of the project, or above the project's root. */
export type FindRepository = (directory: string) => {
  readonly files: GitFiles
  /** The directory's path in the repository: '' or ending in a slash. */
  readonly prefix: string
} | null

/** Where a path of a branch is on disk, or null. */
type Locate = (path: string) => string | null

/** The agent writes these paths, so neither `..` nor a symlink may lead out of the branch. */
function confined(locate: Locate, path: string) {
  if (path.split('/').includes('..')) return null
  const look = (at: string) => {
    const place = locate(at)
    return { place, stats: place === null ? null : ifVisible(() => statOf(place)) }
  }
  if (
    !ancestorsOf(path)
      .reverse()
      .every((at) => look(at).stats?.isDirectory())
  )
    return null
  const { place, stats } = look(path)
  return place === null || !stats || stats.isSymbolicLink() ? null : { place, stats }
}

/** The path of the git directory that a directory's `.git` is, or points to within the branch. */
function gitDirectoryOf(locate: Locate, directory: string): string | null {
  const marker = confined(locate, below(directory, '.git'))
  if (!marker?.stats.isFile() || marker.stats.size > 4096) return marker && below(directory, '.git')
  const text = ifVisible(() => bytesOfFile(marker.place).toString())
  const pointer = /^gitdir: ([^\0]+?)\r?$/m.exec(text ?? '')?.[1]
  if (!pointer?.startsWith('/')) return pointer ? posix.join(directory, pointer) : null
  // A linked worktree names the project's root as commands see it, which is not where it is read.
  const ends = pointer.split('/').map((_, index, names) => names.slice(index).join('/'))
  return ends.find((end) => end.includes('.git/') && confined(locate, end)) ?? null
}

/** `prefix` is the project's path in the repository that was pinned for it. */
export const repositoriesInBranch =
  (locate: Locate, prefix: string): FindRepository =>
  (directory) => {
    const gitDirectory = gitDirectoryOf(locate, directory)
    if (gitDirectory === null) return null
    const common = gitDirectory.replace(/\/worktrees\/[^/]+$/, '')
    const files: GitFiles = (name) =>
      confined(locate, `${name === 'config' ? common : gitDirectory}/${name}`)?.place ?? null
    // A repository that the agent made in its place starts at the project's root.
    const isPinned = () => /^\s*worktree\s*=/m.test(bytesOfFile(files('config')).toString())
    return { files, prefix: directory === '' && prefix !== '' && isPinned() ? prefix : '' }
  }

/** Whether a command, all of whose writes are in `upper`, changed the index of this repository or of one within. */
export function indexWrites(root: string, upper: string, directory: string) {
  const gitDirectory = gitDirectoryOf((path) => `${root}/${path}`, directory)
  const wrote = (name: string) =>
    gitDirectory !== null && confined((path) => `${upper}/${path}`, `${gitDirectory}/${name}`) !== null
  return { index: wrote('index') || wrote('modules'), worktrees: wrote('worktrees') }
}

/** What the repositories in a folder track. An index is read at the first question that needs it. */
export function gitIndex(find: FindRepository, notify: (notice: Notice) => void) {
  const indexes = new Map<string, Promise<(Index & { prefix: string }) | null>>()

  async function read(directory: string) {
    try {
      const repository = find(directory)
      return repository && { ...(await readIndex(repository.files)), prefix: repository.prefix }
    } catch (error) {
      const message = `The index of ${below(directory, '.git')} could not be read (${toAnabranchError(error).message}), so files that git tracks despite an ignore rule may have been left out.`
      notify({ code: 'git-unavailable', message })
      return null
    }
  }

  function indexOf(directory: string) {
    if (!indexes.has(directory)) indexes.set(directory, read(directory))
    return indexes.get(directory)
  }

  return {
    /** For a directory: whether it is a submodule, or holds a tracked file. */
    async has(path: string, isDirectory: boolean): Promise<boolean> {
      for (const directory of [...ancestorsOf(path), '']) {
        const index = await indexOf(directory)
        if (!index) continue
        const inside = index.prefix + path.slice(below(directory, '').length)
        if (isDirectory && index.names.has(inside)) return true
        if (index.names.get(parentOf(inside))?.has(posix.basename(inside))) return true
      }
      return false
    },

    /** What one repository tracks that is no file of a tree, submodules included, and the directories above. */
    async beyond(directory: string, listingAt: (path: string) => Listing): Promise<string[]> {
      const index = await indexOf(directory)
      const paths = new Set<string>()
      for (const [inside, names] of index?.names ?? []) {
        if (!index || names.size === 0 || !`${inside}/`.startsWith(index.prefix)) continue
        await pace()
        const rest = inside.slice(index.prefix.length)
        const parent = rest === '' ? directory : below(directory, rest)
        const listing = listingAt(parent)
        for (const name of names) {
          if ((listing.get(name)?.type ?? 'directory') !== 'directory') continue
          for (const path of [below(parent, name), parent, ...ancestorsOf(parent)]) paths.add(path)
        }
      }
      return [...paths]
    },
  }
}
