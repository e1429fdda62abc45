import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Hash, ObjectStore } from '@anabranch/core'
import { changedFiles } from '../diff/changes.ts'
import { GIT_MODES } from '../diff/git-format.ts'
import { type ListedFile, listFiles, placeFiles } from '../disk/checkout.ts'
import { pace } from '../disk/pace.ts'
import { ancestorsOf } from '../disk/paths.ts'
import { splitAtNul } from '../project/git.ts'
import type { Variables } from '../shell/variables.ts'
import { editTree, storeFile, type TreeEdit } from '../tree/edit.ts'
import { EMPTY_TREE, type FileEntry } from '../tree/listing.ts'
import type { FileChange } from '../tree/read.ts'
import { type GitTarget, withScratch } from './git-target.ts'
import { isGitPath, type Obstacle } from './plan.ts'

/** Three trees that hold only the files that a change has to do with, each as git would store it. */
interface GitVersions {
  readonly base: Hash
  readonly work: Hash
  readonly head: Hash
  readonly obstacles: readonly Obstacle[]
}

interface GitFile {
  /** From the project's root. */
  readonly path: string
  readonly mode: string
  readonly id: string
}

const SUBMODULE = '160000'
const MOST_RENAME_CANDIDATES = 1000

/** Reads `ls-tree` or `ls-files --stage`, which differ in the column of the id. */
function parseListing(output: string, prefix: string, idColumn: number): GitFile[] {
  return splitAtNul(output).flatMap((line) => {
    const tab = line.indexOf('\t')
    const [columns, path] = [line.slice(0, tab).split(' '), line.slice(tab + 1)]
    if (!path.startsWith(prefix)) return []
    return { path: path.slice(prefix.length), mode: columns[0] as string, id: columns[idColumn] as string }
  })
}

const typeOf = (mode: string): FileEntry['type'] =>
  mode === GIT_MODES.symlink ? 'symlink' : mode === GIT_MODES.executable ? 'executable' : 'file'

async function treeOf(
  objects: ObjectStore,
  git: GitTarget,
  files: readonly GitFile[],
  variables?: Variables,
) {
  const input = files.map(({ id }) => `${id}\n`).join('')
  const output = await git.bytes(['cat-file', '--batch=%(objectsize)'], { input, variables })
  const edits: TreeEdit[] = []
  let at = 0
  for (const { path, mode } of files) {
    await pace()
    const start = output.indexOf('\n', at) + 1
    const size = Number(output.toString('utf8', at, start))
    if (Number.isNaN(size)) throw new Error(`Git has no content for ${path}.`)
    edits.push([path, storeFile(objects, output.subarray(start, start + size), typeOf(mode))])
    at = start + size + 1
  }
  return editTree(objects, EMPTY_TREE, edits)
}

/** Passes files through git's line-ending rules and filters. The repository gets no object from it. */
function cleaned(objects: ObjectStore, git: GitTarget, files: readonly ListedFile[]): Promise<Hash> {
  return withScratch(async (scratch) => {
    const cwd = join(scratch, 'files')
    const variables = {
      GIT_DIR: git.repository.gitDirectory,
      GIT_WORK_TREE: cwd,
      GIT_INDEX_FILE: join(scratch, 'index'),
      GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(git.repository.commonDirectory, 'objects')),
    }
    for (const folder of [join(cwd, git.prefix), variables.GIT_OBJECT_DIRECTORY])
      mkdirSync(folder, { recursive: true })
    await placeFiles(objects, join(cwd, git.prefix), files)
    const call = { cwd, variables }
    // The attributes that the few files here lack are read from the index.
    await git.text(['read-tree', git.head ?? '--empty'], call)
    const input = files.map(([path]) => `${git.prefix}${path}\0`).join('')
    await git.text(['update-index', '--add', '--replace', '-z', '--stdin'], { ...call, input })
    const wanted = new Set(files.map(([path]) => path))
    const listed = parseListing(await git.text(['ls-files', '--stage', '-z'], call), git.prefix, 1)
    const chosen = listed.filter(({ path }) => wanted.has(path))
    return treeOf(objects, git, chosen, variables)
  })
}

/** HEAD's files on, above or below a changed path, and those that a changed file may have been renamed to. */
async function concerned(objects: ObjectStore, base: Hash, changes: FileChange[], all: GitFile[]) {
  const changed = new Set(changes.map(({ path }) => path))
  const above = new Set(changes.flatMap(({ path }) => ancestorsOf(path)))
  const isNear = ({ path }: GitFile) =>
    above.has(path) || [path, ...ancestorsOf(path)].some((each) => changed.has(each))
  const present = new Set(all.map(({ path }) => path))
  const near = all.filter(isNear)
  if (changes.every(({ path, before }) => !before || present.has(path))) return near
  const known = new Set((await listFiles(objects, base)).map(([path]) => path))
  const arrived = all.filter((file) => !known.has(file.path) && !isNear(file))
  return [...near, ...arrived.slice(0, MOST_RENAME_CANDIDATES)]
}

/** What is needed to merge the change from `base` to `work` onto HEAD. Stage `objects`, since none of it is kept. */
export async function readGitVersions(
  objects: ObjectStore,
  git: GitTarget,
  base: Hash,
  work: Hash,
): Promise<GitVersions> {
  const listing = git.head ? await git.text(['ls-tree', '-r', '-z', '--full-tree', git.head]) : ''
  const inHead = parseListing(listing, git.prefix, 2)
  const submodules = new Set(inHead.filter(({ mode }) => mode === SUBMODULE).map(({ path }) => path))
  const obstacles: Obstacle[] = []
  const changes: FileChange[] = []
  for (const change of await changedFiles(objects, base, work)) {
    const { path } = change
    const by = [path, ...ancestorsOf(path)].find((each) => submodules.has(each))
    if (isGitPath(path)) obstacles.push({ path, kind: 'protected' })
    else if (by !== undefined) obstacles.push({ path, kind: 'submodule', by })
    else changes.push(change)
  }
  const side = (name: 'before' | 'after') =>
    changes.flatMap(({ path, [name]: entry }): ListedFile[] => (entry ? [[path, entry]] : []))
  const files = inHead.filter(({ mode }) => mode !== SUBMODULE)
  return {
    base: await cleaned(objects, git, side('before')),
    work: await cleaned(objects, git, side('after')),
    head: await treeOf(objects, git, await concerned(objects, base, changes, files)),
    obstacles,
  }
}
