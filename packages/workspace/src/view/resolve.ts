import { readlinkSync } from 'node:fs'
import { AnabranchError, type Hash, type ObjectReader } from '@anabranch/core'
import { EMPTY_TREE, entryAt, type FileEntry } from '@anabranch/trees'
import { pathUnder } from '../disk/paths.ts'
import { projectPaths } from '../layers/runner.ts'
import type { UntrackedFiles } from '../project/untracked.ts'
import { statUntracked } from '../project/untracked.ts'

export interface BranchFiles {
  readonly objects: ObjectReader
  readonly tree: Hash
  readonly untracked: UntrackedFiles
  /** The absolute paths that mean the project's root. The first is the one to show. */
  readonly roots: readonly string[]
  /** False where no file is ever in the tree, as in `/tmp`. */
  readonly tracks?: boolean
}

export type Node =
  | { kind: 'missing' }
  | { kind: 'directory'; tree: Hash | null }
  | { kind: 'tracked'; entry: FileEntry }
  | { kind: 'untracked'; place: string; size: number; executable: boolean }

/** `isLink`: the path as given names a symlink, and `path` is where that leads. */
export type Resolved = Node & { path: string; isLink: boolean }

const NOTHING_UNTRACKED: UntrackedFiles = { locate: () => null, list: () => [] }

const MAX_LINKS = 40
const MAX_NAME_BYTES = 255
const MAX_PATH_BYTES = 900

function nodeAt(files: BranchFiles, path: string): Node | { kind: 'symlink'; target: string } {
  const entry = entryAt(files.objects, files.tree, path)
  if (entry?.type === 'directory') return { kind: 'directory', tree: entry.hash }
  if (entry?.type === 'symlink') {
    return { kind: 'symlink', target: Buffer.from(files.objects.read(entry.hash)).toString() }
  }
  if (entry && !entry.leftOut) return { kind: 'tracked', entry }
  const found = statUntracked(files.untracked, path)
  if (!found) return { kind: 'missing' }
  const { place, stats } = found
  if (stats.isSymbolicLink()) return { kind: 'symlink', target: readlinkSync(place) }
  if (stats.isDirectory()) return { kind: 'directory', tree: null }
  if (!stats.isFile()) return { kind: 'missing' }
  return { kind: 'untracked', place, size: stats.size, executable: (stats.mode & 0o100) !== 0 }
}

/** An absolute path without the project's root, or null where it lies elsewhere. */
export function withoutRoot(roots: readonly string[], path: string): string | null {
  const longestFirst = [...roots].sort((a, b) => b.length - a.length)
  const tidy = path.replace(/\/(\.?\/)+/g, '/')
  return longestFirst.map((root) => pathUnder(root, tidy)).find((rest) => rest !== null) ?? null
}

export function outsideProject(roots: readonly string[], given: string, link?: string): AnabranchError {
  const how = link === undefined ? 'is outside the project' : `leaves the project through the symlink ${link}`
  return new AnabranchError('outside-project', `${given} ${how}.`, {
    hint: `Give a path relative to the project, or an absolute one under ${roots[0]}.`,
    kind: 'forbidden',
  })
}

const invalidPath = (given: string, why: string) =>
  new AnabranchError('invalid-path', `${JSON.stringify(given.slice(0, 300))} ${why}.`, {
    hint: 'Give the path of a file in the project.',
  })

/** Follows a path as the kernel would, one name at a time, and never past the project's root. */
export function resolvePath(files: BranchFiles, given: string): Resolved {
  if (/[\0\p{Cs}]/u.test(given)) throw invalidPath(given, 'holds a character that no file name can')
  if (
    Buffer.byteLength(given) > MAX_PATH_BYTES ||
    given.split('/').some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)
  ) {
    throw invalidPath(given, 'is too long for a file system')
  }
  const remaining: string[] = []
  const links: string[] = []
  let names: string[] = []
  let isLink = false
  const follow = (path: string) => {
    const relative = path.startsWith('/') ? withoutRoot(files.roots, path) : path
    if (relative === null) throw outsideProject(files.roots, given, links.at(-1))
    if (path.startsWith('/')) names = []
    remaining.unshift(...relative.split('/').filter((name) => name !== '' && name !== '.'))
  }
  if (/^~(\/|$)/.test(given)) throw outsideProject(files.roots, given)
  follow(given)
  for (let name = remaining.shift(); name !== undefined; name = remaining.shift()) {
    if (name === '..') {
      if (names.pop() === undefined) throw outsideProject(files.roots, given, links.at(-1))
      continue
    }
    const path = [...names, name].join('/')
    const node = nodeAt(files, path)
    if (node.kind === 'symlink') {
      if (links.push(path) > MAX_LINKS) throw invalidPath(given, 'leads round a loop of symlinks')
      isLink ||= remaining.length === 0
      follow(node.target)
    } else if (remaining.length === 0) return { ...node, path, isLink }
    else if (node.kind === 'directory' || node.kind === 'missing') names.push(name)
    else throw invalidPath(given, `goes through ${path}, which is a file`)
  }
  const path = names.join('/')
  const node = nodeAt(files, path)
  return node.kind === 'symlink' ? { kind: 'missing', path, isLink } : { ...node, path, isLink }
}

/** Null for a path that is not valid, or that leads out of the project. */
export function tryResolvePath(files: BranchFiles, given: string): Resolved | null {
  try {
    return resolvePath(files, given)
  } catch (error) {
    if (error instanceof AnabranchError && ['outside-project', 'invalid-path'].includes(error.code))
      return null
    throw error
  }
}

/** The file that a path leads to within a tree alone, if any. */
export function followInTree(objects: ObjectReader, tree: Hash, path: string): FileEntry | null {
  const resolved = tryResolvePath({ objects, tree, untracked: NOTHING_UNTRACKED, roots: [] }, path)
  return resolved?.kind === 'tracked' ? resolved.entry : null
}

/** Refuses a path that can name no file of the project, whatever files it comes to hold. */
export function checkProjectPath(objects: ObjectReader, project: string | null, given: string): void {
  const files = { objects, tree: EMPTY_TREE, untracked: NOTHING_UNTRACKED, roots: projectPaths({ project }) }
  if (resolvePath(files, given).path === '') throw invalidPath(given, 'is the project itself, not a file')
}
