import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { type Hash, type ObjectStore, shellWord } from '@anabranch/core'
import { ancestorsOf, below, changedFiles, EMPTY_TREE, editTree, fileAt } from '@anabranch/trees'
import { type ListedFile, placeFiles } from '../disk/checkout.ts'
import { gitContext, listWithGit } from '../project/git.ts'
import type { Variables } from '../shell/variables.ts'
import { parseListing, treeOf } from './git-listing.ts'
import { type GitTarget, openGitTarget, withScratch } from './git-target.ts'

interface Cleaning {
  readonly files: readonly ListedFile[]
  /** Files that are gone, so that attributes in them no longer count. */
  readonly removed?: readonly string[]
  /** A commit will point to the files, so Git LFS must keep their content. */
  readonly keep?: boolean
}

/** A filter may name a script by its path in the project. That must be the user's copy, never a branch's. */
function filtersInWorkTree({ settings, repository }: GitTarget): string[] {
  return [...settings]
    .filter(([key, command]) => /^filter\.(?!lfs\.).+\.(clean|process)$/.test(key) && command !== '')
    .flatMap(([key, command]) => {
      const folder = shellWord(repository.workTree).replaceAll('%', key.endsWith('.clean') ? '%%' : '%')
      const own = 'GIT_WORK_TREE GIT_INDEX_FILE'
      return ['-c', `${key}=cd ${folder} || exit; unset ${own}; ${command}`]
    })
}

/** Passes files through git's line-ending rules and filters. The repository gets no git object from it. */
export async function cleaned(
  objects: ObjectStore,
  git: GitTarget,
  { files, removed = [], keep = false }: Cleaning,
): Promise<Hash> {
  if (files.length === 0) return EMPTY_TREE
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
    const call = { cwd, variables }
    const named = (paths: readonly string[]) => ({
      ...call,
      input: paths.map((path) => `${git.prefix}${path}\0`).join(''),
    })
    // The attributes that the few files here lack are read from the index.
    await git.text(['read-tree', git.head ?? '--empty'], call)
    if (removed.length > 0)
      await git.text(['update-index', '--force-remove', '-z', '--stdin'], named(removed))
    await placeFiles(objects, join(cwd, git.prefix), files)
    const wanted = new Set(files.map(([path]) => path))
    const settings = [...filtersInWorkTree(git), ...(keep ? [] : ['-c', `lfs.storage=${scratch}/lfs`])]
    await git.text([...settings, 'update-index', '--add', '--replace', '-z', '--stdin'], named([...wanted]))
    const listed = parseListing(await git.text(['ls-files', '--stage', '-z'], call), git.prefix, 1)
    const chosen = listed.filter(({ path }) => wanted.has(path))
    return treeOf(objects, git, chosen, variables)
  })
}

/** The paths whose content git converts by more than line endings, and those of them that Git LFS keeps. */
async function convertedPaths(project: string, variables: Variables, paths: readonly string[]) {
  const [converted, inLfs] = [new Set<string>(), new Set<string>()]
  const check = ['check-attr', '-z', '--stdin', 'filter', 'ident', 'working-tree-encoding']
  const fields = await listWithGit(project, check, variables, paths.map((path) => `${path}\0`).join(''))
  for (let at = 0; at < fields.length; at += 3) {
    const [path = '', , value] = fields.slice(at, at + 3)
    if (value !== 'unspecified' && value !== 'unset') converted.add(path)
    if (value === 'lfs') inLfs.add(path)
  }
  return { converted, inLfs }
}

/**
 * The two ends of a patch as `git apply` needs them in this project: it cleans a file before it compares,
 * and smudges what it writes. New Git LFS content stays whole, since a pointer would lead nowhere.
 */
export async function endsForGitApply(
  objects: ObjectStore,
  { project, variables }: { project: string; variables: Variables },
  from: Hash,
  to: Hash,
): Promise<{ from: Hash; to: Hash }> {
  if (!(await gitContext(project, variables)).repository) return { from, to }
  const paths = (await changedFiles(objects, from, to)).map(({ path }) => path)
  const { converted, inLfs } = await convertedPaths(project, variables, paths)
  if (converted.size === 0) return { from, to }
  const git = await openGitTarget(project, variables)
  const filesIn = (tree: Hash, wanted: Iterable<string>) =>
    [...wanted].flatMap((path): ListedFile[] => {
      const entry = fileAt(objects, tree, path)
      return entry && !entry.leftOut ? [[path, entry]] : []
    })

  async function clean(tree: Hash, wanted: string[]) {
    const files = filesIn(tree, wanted)
    const above = new Set(files.flatMap(([path]) => ['', ...ancestorsOf(path)]))
    const attributes = filesIn(
      from,
      [...above].map((directory) => below(directory, '.gitattributes')),
    )
    const stored = await cleaned(objects, git, { files: [...new Map([...attributes, ...files])] })
    return editTree(objects, tree, filesIn(stored, wanted))
  }

  const smudged = [...converted].filter((path) => !inLfs.has(path))
  return { from: await clean(from, [...converted]), to: await clean(to, smudged) }
}
