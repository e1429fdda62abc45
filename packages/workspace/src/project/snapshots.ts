import { accessSync, constants } from 'node:fs'
import { join, parse } from 'node:path'
import { queues } from '@anabranch/concurrency'
import { AnabranchError, environmentFrom, type Hash } from '@anabranch/core'
import { hashBytes } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { SnapshotOptions } from '../api/types.ts'
import { namesIn, removeAll } from '../disk/entries.ts'
import { pathUnder } from '../disk/paths.ts'
import type { Variables } from '../shell/variables.ts'
import type { FindRepository } from '../snapshot/git-index.ts'
import { type Scan, type ScanRequest, scanFolder } from '../snapshot/scan.ts'
import { loadStatCache, saveStatCache } from '../snapshot/stat-cache.ts'
import { existingFolder } from './existing-folder.ts'
import { type GitContext, gitContext, repositoryAt } from './git.ts'

export interface ProjectScan extends Scan {
  /** The project's real path. */
  readonly folder: string
  readonly git: GitContext
  readonly variables: Variables
}

const oneAtATime = queues()

const statCachesFolder = ({ root }: Pick<Context, 'root'>) => join(root, 'stat-caches')

/** Runs `work` with the file of a folder's stat cache, which nothing else uses meanwhile. */
export function withStatCache<T>(
  { root }: Pick<Context, 'root'>,
  folder: string,
  work: (file: string) => Promise<T>,
) {
  const file = join(statCachesFolder({ root }), hashBytes(Buffer.from(folder)).slice(0, 32))
  return oneAtATime(file, () => work(file))
}

/** Each cache goes in its turn, so that a snapshot under way neither fails nor writes it back afterwards. */
export async function forgetStatCaches({ root }: Context) {
  const caches = new Set(
    namesIn(statCachesFolder({ root })).map((name) => join(statCachesFolder({ root }), parse(name).name)),
  )
  for (const file of caches) await oneAtATime(file, () => removeAll(file))
}

function realFolder(project: string, home: string): string {
  const folder = existingFolder(project)
  if (folder === home || folder === '/') {
    const what = folder === home ? 'the data folder' : 'the root of the file system'
    throw new AnabranchError('invalid-project', `${project} is ${what}, and cannot be a project.`, {
      hint: "Choose the project's own folder, and keep ANABRANCH_HOME apart from it.",
    })
  }
  accessSync(folder, constants.R_OK | constants.X_OK)
  return folder
}

/** The user's own `.git` may point anywhere, as that of a linked worktree does. */
const repositoriesInProject =
  (folder: string, git: GitContext): FindRepository =>
  (directory) => {
    const repository = directory === '' ? git.repository : repositoryAt(join(folder, directory))
    if (!repository) return null
    const files = (name: string) =>
      join(name === 'config' ? repository.commonDirectory : repository.gitDirectory, name)
    return { files, prefix: directory === '' ? git.rules.prefix : '' }
  }

const projectRequest = ({ objects, home, limits }: Context, folder: string, git: GitContext) => ({
  objects,
  limits,
  root: folder,
  isProject: true,
  rules: git.rules,
  skip: pathUnder(folder, home),
  findRepository: repositoriesInProject(folder, git),
})

/** Records the folder of an earlier scan again, reading only what may differ from `tracked`. */
export const rescanProject = (
  context: Context,
  { folder, git }: ProjectScan,
  tracked: Hash,
  options: Pick<ScanRequest, 'changedIn' | 'signal'>,
) => scanFolder({ ...projectRequest(context, folder, git), tracked, ...options })

/** Records the user's folder as git would see it, uncommitted and untracked files included. */
export async function scanProject(
  context: Context,
  project: string,
  tracked: Hash,
  options: SnapshotOptions & Pick<ScanRequest, 'changedIn'> = {},
): Promise<ProjectScan> {
  const folder = realFolder(project, context.home)
  const variables = options.variables?.PATH ? options.variables : environmentFrom(process.env, null).shell

  return withStatCache(context, folder, async (cacheFile) => {
    const [git, cache] = await Promise.all([gitContext(folder, variables), loadStatCache(cacheFile)])
    const scan = await scanFolder({
      ...projectRequest(context, folder, git),
      tracked,
      cache,
      changedIn: options.changedIn,
      signal: options.signal,
      onProgress: options.onProgress && throttled(options.onProgress),
    })
    if (scan.cache !== cache) await saveStatCache(cacheFile, scan.cache)
    return { ...scan, folder, git, variables }
  })
}

function throttled(report: (done: number, total: number | null) => void): typeof report {
  let last = Number.NEGATIVE_INFINITY
  return (done, total) => {
    if (done !== total && performance.now() - last < 50) return
    last = performance.now()
    report(done, total)
  }
}
