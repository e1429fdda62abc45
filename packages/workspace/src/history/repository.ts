// A branch's `.git` is the agent's: its settings may name programs, and its links may lead anywhere.
// So git never runs on it, but on a copy of its plain files with settings of our own.

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { commitAt, type Git, gitIn, linesOf } from '../apply/git-target.ts'
import { linkOrCopy } from '../disk/copy.ts'
import { statOf } from '../disk/entries.ts'
import { OBJECT_FILE } from '../project/keep-objects.ts'
import type { UntrackedFiles } from '../project/untracked.ts'
import { statUntracked } from '../project/untracked.ts'
import type { Variables } from '../shell/variables.ts'

/** Finds a path only where every name above it is a real directory. */
export function placeIn(files: UntrackedFiles, path: string) {
  const names = path.split('/')
  for (let length = 1; length <= names.length; length++) {
    const found = statUntracked(files, names.slice(0, length).join('/'))
    if (length === names.length) return found
    if (!found?.stats.isDirectory()) break
  }
  return null
}

/** The plain files at or below a path of a `.git`, by their paths in it. */
export async function filesIn(files: UntrackedFiles, repository: string, start: string) {
  const found = new Map<string, string>()
  const pending = placeIn(files, `${repository}/${start}`) ? [start] : []
  for (const path of pending) {
    await pace()
    const entry = statUntracked(files, `${repository}/${path}`)
    if (entry?.stats.isFile()) found.set(path, entry.place)
    if (entry?.stats.isDirectory())
      for (const name of files.list(`${repository}/${path}`)) pending.push(`${path}/${name}`)
  }
  return found
}

export function textIn(files: UntrackedFiles, path: string): string {
  const found = placeIn(files, path)
  return found?.stats.isFile() ? readFileSync(found.place, 'utf8') : ''
}

/** Copies files that `target` lacks, or shares them where they never change. */
export async function placeAll(found: Iterable<[string, string]>, target: string, put = linkOrCopy) {
  for (const [path, place] of found) {
    await pace()
    mkdirSync(dirname(join(target, path)), { recursive: true })
    if (!statOf(join(target, path))) put(place, join(target, path))
  }
}

export const objectsIn = async (files: UntrackedFiles, repository: string) =>
  [...(await filesIn(files, repository, 'objects'))].filter(([path]) =>
    OBJECT_FILE.test(path.slice('objects/'.length)),
  )

export const gitAt = (directory: string, objectFolders: readonly string[], { PATH = '' }: Variables): Git =>
  gitIn(directory, {
    PATH,
    GIT_DIR: directory,
    GIT_WORK_TREE: directory,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ALLOW_PROTOCOL: '',
    GIT_ALTERNATE_OBJECT_DIRECTORIES: objectFolders
      .filter((folder) => statOf(folder))
      .map((folder) => JSON.stringify(folder))
      .join(':'),
  })

const STATE = /^(HEAD|packed-refs|refs|reftable|logs|shallow|index|sharedindex\.\w+)$/

/** Copies a repository to the empty folder `target`, for git to read. */
export async function copyRepository(files: UntrackedFiles, repository: string, target: string) {
  for (const name of ['objects', 'refs']) mkdirSync(join(target, name), { recursive: true })
  for (const name of files.list(repository).filter((each) => STATE.test(each)))
    await placeAll(await filesIn(files, repository, name), target, copyFileSync)
  await placeAll(await objectsIn(files, repository), target)
  const formats = textIn(files, `${repository}/config`).match(/^\s*(objectformat|refstorage)\s*=\s*\w+$/gim)
  const config = ['[core]', 'repositoryformatversion = 1', '[extensions]', ...(formats ?? [])]
  writeFileSync(join(target, 'config'), `${config.join('\n')}\n`)
}

export interface GitState {
  readonly head: string | null
  /** The ref that HEAD names. Null when it is detached. */
  readonly branch: string | null
  /** But for the stash and symbolic refs. */
  readonly refs: Readonly<Record<string, string>>
  /** The index's tree, unless that has conflicts. */
  readonly staged: string | null
  /** Oldest first. */
  readonly stash: readonly { readonly id: string; readonly message: string }[]
}

export async function readState(git: Git): Promise<GitState> {
  const listed = linesOf(await git.text(['for-each-ref', '--format=%(refname) %(objectname) %(symref)']))
  const { 'refs/stash': hasStash, ...refs }: Record<string, string> = Object.fromEntries(
    listed.map((line) => line.split(' ')).filter(([, , target]) => !target),
  )
  const stash = hasStash
    ? await git.text(['log', '--walk-reflogs', '--format=%H %gs', 'refs/stash', '--'])
    : ''
  return {
    head: await commitAt(git, 'HEAD'),
    branch: await git.ask(['symbolic-ref', '--quiet', 'HEAD']),
    refs,
    staged: await git.ask(['write-tree']),
    stash: linesOf(stash)
      .reverse()
      .map((line) => ({ id: line.split(' ')[0] as string, message: line.slice(line.indexOf(' ') + 1) })),
  }
}
