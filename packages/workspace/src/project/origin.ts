import { mkdirSync, renameSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { pace, queues } from '@anabranch/concurrency'
import type { Hash, Notice, RunId } from '@anabranch/core'
import { below, EMPTY_TREE } from '@anabranch/trees'
import { type Context, runFolder, withScratchFolder } from '../api/context.ts'
import { jsonAt, namesIn, removeAll, statOf, syncToDisk, writeDurably } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import { NO_OUTER_RULES, type OuterRules } from '../snapshot/ignore-rules.ts'
import { readSettings, repositoryAt } from './git.ts'
import { copyIgnored, layersOfCopy } from './ignored-copy.ts'
import { keepObjects } from './keep-objects.ts'
import { type PinnedRepository, pinRepository } from './pin-git.ts'
import type { ProjectScan } from './snapshots.ts'
import { stacked, type UntrackedFiles, untrackedIn } from './untracked.ts'

/** What the project held beside its tree, at a run's start or at an update. */
export interface Origin {
  /** The project's real path. */
  readonly folder: string | null
  readonly tree: Hash
  readonly rules: OuterRules
  /** The root of the repository, where the project lies below it. */
  readonly enclosing: string | null
  /** The topmost paths that are in neither the tree nor a repository. */
  readonly untracked: readonly string[]
  readonly repositories: readonly PinnedRepository[]
}

export interface StoredOrigin extends Origin {
  readonly name: string
  /** Holds the pinned repositories, at their paths in the project. */
  readonly pinned: string
  /** Holds the copy of the untracked files. */
  readonly copy: string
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
  return originAt(originFolder(context, run, name))
}

const copyIn = (folder: string) => join(folder, 'ignored')

function originAt(folder: string): StoredOrigin {
  const origin = jsonAt<Origin>(join(folder, 'origin.json')) ?? NO_ORIGIN
  return { ...origin, name: basename(folder), pinned: join(folder, 'git'), copy: copyIn(folder) }
}

/** The oldest first. */
export function originsOf(context: Context, run: RunId): StoredOrigin[] {
  const savedAt = (name: string) =>
    statOf(join(originFolder(context, run, name), 'origin.json'))?.mtimeMs ?? 0
  const names = namesIn(originFolder(context, run, '')).sort((a, b) => savedAt(a) - savedAt(b))
  return names.map((name) => loadOrigin(context, run, name))
}

export const treesOfOrigins = (context: Context, run: RunId): Hash[] =>
  originsOf(context, run).map(({ tree }) => tree)

/** Copies the state of a project's repositories under `root`, which will be moved to `final`. */
export async function pinRepositories(
  { folder, git, variables, repositories: nested }: ProjectScan,
  root: string,
  final: string,
) {
  const repositories: { path: string; objectFolders: string[] }[] = []
  const notices: Notice[] = []
  for (const directory of new Set(['', ...nested])) {
    const place = join(folder, directory)
    const repository = directory === '' ? git.repository : repositoryAt(place)
    if (!repository) continue
    const path = below(directory, '.git')
    const request = {
      repository,
      folder: place,
      target: join(root, path),
      final: join(final, path),
      variables,
      settings: directory === '' ? git.settings : await readSettings(place, variables),
    }
    const pinned = await pinRepository(request)
    repositories.push({ path, objectFolders: pinned.objectFolders })
    notices.push(...pinned.notices)
  }
  return { repositories, notices }
}

export async function saveOrigin(
  context: Context,
  run: RunId,
  scan: ProjectScan,
  signal: AbortSignal,
  name = randomName(),
) {
  const { folder, git } = scan
  return withScratchFolder(context, async (draft) => {
    const pinnedAt = join(originFolder(context, run, name), 'git')
    const { repositories, notices } = await pinRepositories(scan, join(draft, 'git'), pinnedAt)
    for (const { objectFolders } of repositories) {
      const kept = await keepObjects(context, run, objectFolders, signal)
      // The user's own come first, in case they mend one.
      objectFolders.push(...kept.folders)
      notices.push(...kept.notices)
    }
    const origin: Origin = {
      folder,
      tree: scan.tree,
      rules: git.rules,
      enclosing: git.repository && git.repository.workTree !== folder ? git.repository.workTree : null,
      untracked: scan.untracked.filter((path) => !isDotGit(path)),
      repositories,
    }
    await writeDurably(join(draft, 'origin.json'), JSON.stringify(origin))
    notices.push(...(await takeIgnored(context, run, originAt(draft), signal)))
    const final = originFolder(context, run, name)
    await removeAll(final)
    mkdirSync(dirname(final), { recursive: true })
    renameSync(draft, final)
    await syncToDisk(dirname(final))
    return { name, notices }
  })
}

const isDotGit = (path: string) => basename(path) === '.git'

/** The newest copy of a project's untracked files, in any run. */
async function newestCopy({ root }: Context, project: string): Promise<string | null> {
  const found: { folder: string; time: number }[] = []
  for (const run of namesIn(join(root, 'runs'))) {
    await pace()
    const origins = join(root, 'runs', run, 'origins')
    for (const folder of namesIn(origins).map((name) => join(origins, name))) {
      const time = statOf(copyIn(folder))?.mtimeMs
      if (time) found.push({ folder, time })
    }
  }
  const newest = found
    .sort((a, b) => b.time - a.time)
    .find(({ folder }) => originAt(folder).folder === project)
  return newest ? copyIn(newest.folder) : null
}

const oneAtATime = queues()

/** Copies the project's untracked files, unless that has been done. An earlier version's origin only named them. */
export function takeIgnored(
  context: Context,
  run: RunId,
  origin: StoredOrigin,
  signal?: AbortSignal,
): Promise<Notice[]> {
  const { folder: root, untracked: paths } = origin
  return oneAtATime(origin.copy, async () => {
    if (root === null || paths.length === 0 || statOf(origin.copy)) return []
    if (!statOf(root)) {
      const message = `${root} is gone, so this branch lacks the project's ignored files.`
      return [{ code: 'missing-project', message }]
    }
    return withScratchFolder(context, async (copy) => {
      const earlier = await newestCopy(context, root)
      const notices = await copyIgnored(context, { root, paths }, { run, copy, earlier }, signal)
      renameSync(copy, origin.copy)
      return notices
    })
  })
}

/** The layers of an origin's copy of the untracked files, from the bottom up. */
export const ignoredLayersOf = (context: Context, { copy }: StoredOrigin) => layersOfCopy(context, copy)

/** The roots of the layers that hold the ignored files and git objects of a run's origins. */
export const rootsOfOrigins = (context: Context, run: RunId) =>
  originsOf(context, run).flatMap((origin) => [
    ...ignoredLayersOf(context, origin).map(({ root }) => root),
    ...origin.repositories.flatMap(({ objectFolders }) => objectFolders.map((folder) => dirname(folder))),
  ])

/** Where an update has joined the copy with the ignored files that its branch keeps. It then stands in for the copy. */
export const joinedFilesOf = ({ copy }: StoredOrigin) => join(dirname(copy), 'joined')

export function untrackedOfOrigin(context: Context, origin: StoredOrigin): UntrackedFiles {
  const copied = ignoredLayersOf(context, origin)
  const layers = copied.length > 0 || origin.folder === null ? copied : [{ root: origin.folder, opaque: [] }]
  const git = { root: origin.pinned, paths: origin.repositories.map(({ path }) => path) }
  const inLayers = layers.map(({ root, opaque }) => ({
    opaque,
    files: untrackedIn([{ root, paths: origin.untracked }], context.home),
  }))
  return stacked([...inLayers, { opaque: [], files: untrackedIn([git], context.home) }])
}

/** Removes the copies of the updates that no step shows any more. */
export async function collectOrigins(context: Context, run: RunId, live: ReadonlySet<string>) {
  for (const name of namesIn(originFolder(context, run, ''))) {
    if (name === FIRST_ORIGIN || live.has(name)) continue
    await removeAll(copyIn(originFolder(context, run, name)))
    await removeAll(joinedFilesOf(loadOrigin(context, run, name)))
  }
}
