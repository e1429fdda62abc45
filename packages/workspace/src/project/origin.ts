import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Hash, Notice, RunId } from '@anabranch/core'
import { type Context, newScratchFolder, runFolder } from '../context.ts'
import { type CopyOptions, copyAll, tryClone, unreadableNotice } from '../disk/copy.ts'
import {
  directoryMaker,
  ifVisible,
  jsonAt,
  namesIn,
  removeAll,
  statOf,
  syncToDisk,
  writeDurably,
} from '../disk/entries.ts'
import { ancestorsOf, below, isWithin, parentOf, pathUnder, randomName } from '../disk/paths.ts'
import { NO_OUTER_RULES, type OuterRules } from '../snapshot/ignore-rules.ts'
import { EMPTY_TREE } from '../tree/listing.ts'
import { type UntrackedFiles, type UntrackedSource, untrackedIn } from '../view/untracked.ts'
import { repositoryAt } from './git.ts'
import { type PinnedRepository, pinRepository } from './pin-git.ts'
import type { ProjectScan } from './snapshots.ts'

/** What the project held beside its tree, at a run's start or at an update. */
export interface Origin {
  /** The project's real path. */
  readonly folder: string | null
  readonly tree: Hash
  readonly rules: OuterRules
  /** The root of the repository, where the project lies below it. */
  readonly enclosing: string | null
  /** Only named here: they are taken from the project when a command first needs them. */
  readonly untracked: readonly string[]
  readonly repositories: readonly PinnedRepository[]
}

export interface StoredOrigin extends Origin {
  readonly name: string
  /** Holds the pinned repositories, at their paths in the project. */
  readonly pinned: string
}

export const FIRST_ORIGIN = 'start'

const NO_ORIGIN: Origin = {
  folder: null,
  tree: EMPTY_TREE,
  rules: NO_OUTER_RULES,
  enclosing: null,
  untracked: [],
  repositories: [],
}

const originFolder = (context: Context, run: RunId, name: string) =>
  join(runFolder(context, run), 'origins', name)

/** A run that never began here, such as an imported one, has nothing but its trees. */
export function loadOrigin(context: Context, run: RunId, name = FIRST_ORIGIN): StoredOrigin {
  const folder = originFolder(context, run, name)
  return { ...(jsonAt<Origin>(join(folder, 'origin.json')) ?? NO_ORIGIN), name, pinned: join(folder, 'git') }
}

export const treesOfOrigins = (context: Context, run: RunId): Hash[] =>
  namesIn(originFolder(context, run, '')).map((name) => loadOrigin(context, run, name).tree)

export async function saveOrigin(context: Context, run: RunId, scan: ProjectScan, name = randomName()) {
  const { folder, git, variables } = scan
  const draft = newScratchFolder(context)
  const repositories: PinnedRepository[] = []
  const notices: Notice[] = []
  try {
    for (const directory of new Set(['', ...scan.repositories])) {
      const place = join(folder, directory)
      const repository = directory === '' ? git.repository : repositoryAt(place)
      if (!repository) continue
      const path = below(directory, '.git')
      const target = join(draft, 'git', path)
      const pinned = await pinRepository({
        repository,
        folder: place,
        target,
        final: join(originFolder(context, run, name), 'git', path),
        variables,
      })
      repositories.push({ path, objectFolders: pinned.objectFolders })
      notices.push(...pinned.notices)
    }
    const origin: Origin = {
      folder,
      tree: scan.tree,
      rules: git.rules,
      enclosing: git.repository && git.repository.workTree !== folder ? git.repository.workTree : null,
      untracked: scan.untracked.filter((path) => !isGitPath(path)),
      repositories,
    }
    await writeDurably(join(draft, 'origin.json'), JSON.stringify(origin))
    const final = originFolder(context, run, name)
    await removeAll(final)
    mkdirSync(dirname(final), { recursive: true })
    renameSync(draft, final)
    await syncToDisk(dirname(final))
    return { name, notices }
  } finally {
    await removeAll(draft)
  }
}

function sourcesOf({ folder, untracked, pinned, repositories }: StoredOrigin): UntrackedSource[] {
  const git = { root: pinned, paths: repositories.map(({ path }) => path) }
  return folder === null ? [] : [git, { root: folder, paths: untracked }]
}

export const untrackedOfOrigin = (context: Context, origin: StoredOrigin): UntrackedFiles =>
  untrackedIn(sourcesOf(origin), context.home)

const isGitPath = (path: string) => basename(path) === '.git'

/** A guess at whether a copy is worth a process of its own, as `__pycache__` or a pinned `.git` is not. */
const isLargeDirectory = (path: string) =>
  !isGitPath(path) &&
  statOf(path)?.isDirectory() &&
  ifVisible(() => readdirSync(path, { withFileTypes: true }))?.some((entry) => entry.isDirectory())

type UntrackedCopy = Pick<CopyOptions, 'link' | 'signal'>

/** Copies untracked paths to a directory that shows a tree. Where both have a path, the tree wins. */
export async function copyUntracked(
  context: Context,
  { root, paths }: UntrackedSource,
  target: string,
  options: UntrackedCopy,
): Promise<Notice[]> {
  const notices: Notice[] = []
  const onUnreadable = (source: string) => notices.push(unreadableNotice(pathUnder(root, source) ?? source))
  const makeDirectory = directoryMaker(target)
  const isFileAt = (path: string) => statOf(path)?.isDirectory() === false
  for (const path of paths) {
    if (ancestorsOf(path).some((directory) => isFileAt(join(target, directory)))) continue
    makeDirectory(parentOf(path))
    const shared = statOf(join(target, path)) !== null
    const isTaken = (source: string) => {
      const there = statOf(join(target, pathUnder(root, source) ?? ''))
      return there !== null && !(there.isDirectory() && statOf(source)?.isDirectory())
    }
    const skip = (source: string) => source === context.home || (shared && isTaken(source))
    const [from, to] = [join(root, path), join(target, path)]
    const whole = !shared && !options.link && !isWithin(from, context.home)
    if (whole && isLargeDirectory(from) && (await tryClone(from, to, options.signal))) continue
    await copyAll(from, to, { ...options, skip, onUnreadable })
  }
  return notices
}

/** Gives a directory the project's ignored files and its pinned repositories. */
export async function copyOrigin(
  context: Context,
  origin: StoredOrigin,
  target: string,
  options: UntrackedCopy & { objectsAt(folder: string): string },
): Promise<Notice[]> {
  const notices: Notice[] = []
  if (origin.folder !== null && origin.untracked.length > 0 && !statOf(origin.folder)) {
    const message = `${origin.folder} is gone, so this branch lacks the project's ignored files.`
    notices.push({ code: 'missing-project', message })
  }
  for (const source of sourcesOf(origin))
    notices.push(...(await copyUntracked(context, source, target, options)))
  for (const { path, objectFolders } of origin.repositories) {
    const info = join(target, path, 'objects/info')
    const lines = objectFolders.map((folder) => `${options.objectsAt(folder)}\n`)
    if (statOf(info)) writeFileSync(join(info, 'alternates'), lines.join(''))
  }
  return notices
}
