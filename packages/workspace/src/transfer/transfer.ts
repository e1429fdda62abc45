import { chmodSync, mkdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Files, Hash, Notice, RunId } from '@anabranch/core'
import { ancestorsOf, below, entryAt, hashBytes } from '@anabranch/trees'
import type { ServiceSpec } from '../api/checkout.ts'
import type { Context } from '../api/context.ts'
import type { Tasks } from '../api/tasks.ts'
import type { Scope } from '../api/types.ts'
import { saveServices } from '../checkout/service-records.ts'
import { linkOrCopy } from '../disk/copy.ts'
import { namesIn, realPathOf, writeDurably } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import { joinLayers, splitLayers } from '../layers/parts.ts'
import type { Runner } from '../layers/runner.ts'
import { filesOfCopy } from '../project/ignored-copy.ts'
import { loadOrigin, type Origin, originsOf, takeIgnored } from '../project/origin.ts'
import { lfsObjectsBeside } from '../project/pin-git.ts'
import { statUntracked, type UntrackedFiles, untrackedIn } from '../project/untracked.ts'

/** A directory has none of the last three. `key` stands for one version of one file. */
interface SeedEntry {
  readonly path: string
  readonly mode: number
  readonly key?: string
  readonly target?: string
  readonly text?: string
}

/** What a step has beside its tree, as another machine needs it. */
export interface Seed {
  readonly origin: Origin
  readonly git: readonly SeedEntry[]
  readonly ignored: readonly SeedEntry[]
  /** The git objects that the repositories borrow, in the folders that `origin` names. */
  readonly borrowed: readonly SeedEntry[]
}

export interface SeedFile {
  readonly place: string
  readonly mode: number
  readonly mtimeMs: number
}

interface SeedChoice {
  wants(ignoredPath: string): boolean
  /** Whether a repository's settings keep their passwords. */
  readonly withCredentials: boolean
}

/** Takes a step's untracked files from one workspace to another. */
export interface Transfer {
  /** `left` are the ignored paths that were not wanted. */
  describe(
    scope: Scope,
    files: Files,
    choice: SeedChoice,
  ): Promise<{ seed: Seed; contents: Map<string, SeedFile>; left: string[]; notices: Notice[] }>
  /** Returns layers that show a seed, whose files are in `folder` under their keys. */
  unpackSeed(scope: Scope, seed: Seed, folder: string): Promise<string>
  /** The same files, with these services on record. */
  withServices(run: RunId, files: Files, services: readonly ServiceSpec[]): Promise<Files>
  /** The tree that the run began with, if it began here. */
  firstTree(run: RunId): Hash | null
}

const withoutCredentials = (config: string) =>
  config
    .replace(/^[ \t]*(extraheader|password|helper)[ \t]*=.*$/gim, '')
    .replace(/(https?:\/\/)[^/\s]*@/gi, '$1')

async function listAll(files: UntrackedFiles, contents: Map<string, SeedFile>, wants = (_: string) => true) {
  const entries: SeedEntry[] = []
  const directories = ['']
  for (const directory of directories) {
    for (const path of new Set(files.list(directory).map((name) => below(directory, name)))) {
      await pace()
      const found = statUntracked(files, path)
      if (!found || !wants(path)) continue
      const { place, stats } = found
      const { dev, ino, size, mtimeMs, mode } = stats
      if (stats.isSymbolicLink()) entries.push({ path, mode, target: readlinkSync(place) })
      else if (stats.isDirectory()) {
        entries.push({ path, mode })
        directories.push(path)
      } else if (stats.isFile()) {
        const key = hashBytes([dev, ino, size, mtimeMs, mode].join()).slice(0, 32)
        contents.set(key, { place, mode, mtimeMs })
        entries.push({ path, mode, key })
      }
    }
  }
  return entries
}

async function placeAll(root: string, entries: readonly SeedEntry[], received: string) {
  const made = new Set<string>()
  for (const { path, mode, key, target, text } of entries) {
    await pace()
    const place = join(root, path)
    if (!made.has(dirname(place))) mkdirSync(dirname(place), { recursive: true })
    made.add(dirname(place))
    if (key !== undefined) linkOrCopy(join(received, key), place)
    else if (target !== undefined) symlinkSync(target, place)
    else if (text !== undefined) writeFileSync(place, text)
    else {
      mkdirSync(place, { recursive: true })
      chmodSync(place, (mode & 0o777) | 0o700)
    }
  }
}

export function transferOf(context: Context, runner: Runner, tasks: Tasks): Transfer {
  async function listBorrowed(folders: readonly string[], contents: Map<string, SeedFile>) {
    const entries: SeedEntry[][] = []
    for (const [index, folder] of folders.entries()) {
      const at = `${index}/objects`
      for (const [from, to] of [
        [folder, at],
        [lfsObjectsBeside(folder), lfsObjectsBeside(at)],
      ] as const) {
        const root = realPathOf(from)
        if (root === null) continue
        const files = untrackedIn([{ root, paths: namesIn(root) }], context.home)
        const found = await listAll(files, contents, (path) => path !== 'info/alternates')
        entries.push(
          [{ path: to, mode: 0o755 }],
          found.map((entry) => ({ ...entry, path: below(to, entry.path) })),
        )
      }
    }
    return entries.flat()
  }

  async function describe(scope: Scope, files: Files, { wants, withCredentials }: SeedChoice) {
    const { project } = splitLayers(files)
    const notices = await takeIgnored(context, scope.run, loadOrigin(context, scope.run))
    const known = originsOf(context, scope.run).flatMap(({ repositories }) => repositories)
    const folders = [...new Set(known.flatMap(({ objectFolders }) => objectFolders))]
    const isGit = (path: string) => known.some((each) => `${path}/`.startsWith(`${each.path}/`))
    const isTracked = (path: string) => entryAt(context.objects, files.tree, path)?.type === 'directory'
    const contents = new Map<string, SeedFile>()
    const left: string[] = []
    const isSent = (path: string) => {
      const sent = isGit(path) || wants(path) || isTracked(path)
      if (!sent) left.push(path)
      return sent
    }
    const all = await listAll(await runner.untrackedOf(scope, project), contents, isSent)

    // A directory of the tree must go when its last tracked file does.
    const beside = all.filter(({ path }) => !isGit(path))
    const parents = new Set(beside.flatMap(({ path }) => ancestorsOf(path)))
    const leaves = beside.filter(({ path, key }) => !parents.has(path) && (key || !isTracked(path)))
    const needed = new Set(leaves.flatMap(({ path }) => [path, ...ancestorsOf(path)]))
    const ignored = beside.filter(({ path }) => needed.has(path))

    const git = all
      .filter(({ path }) => isGit(path))
      .map((entry): SeedEntry => {
        const file =
          entry.key && !withCredentials && /\.git\/config$/.test(entry.path) && contents.get(entry.key)
        if (!file) return entry
        contents.delete(entry.key ?? '')
        return {
          path: entry.path,
          mode: entry.mode,
          text: withoutCredentials(readFileSync(file.place, 'utf8')),
        }
      })
    const paths = new Set(git.map(({ path }) => path))
    const repositories = [...new Set(known.map(({ path }) => path))]
      .filter((path) => paths.has(path))
      .map((path) => {
        const own = known.filter((each) => each.path === path).flatMap(({ objectFolders }) => objectFolders)
        return {
          path,
          objectFolders: [...new Set(own)].map((folder) => `${folders.indexOf(folder)}/objects`),
        }
      })
    const origin: Origin = {
      folder: scope.project,
      tree: files.tree,
      rules: loadOrigin(context, scope.run).rules,
      enclosing: null,
      untracked: ignored.map(({ path }) => path).filter((path) => !path.includes('/')),
      repositories,
    }
    return {
      seed: { origin, git, ignored, borrowed: await listBorrowed(folders, contents) },
      contents,
      left,
      notices,
    }
  }

  async function unpackSeed(scope: Scope, { origin, git, ignored, borrowed }: Seed, received: string) {
    // A run's first origin gives file tools their ignore rules, and stands in for layers that are gone.
    const first = loadOrigin(context, scope.run)
    const stored = mkdirSync(dirname(first.pinned), { recursive: true })
      ? first
      : loadOrigin(context, scope.run, randomName())
    const lender = join(dirname(stored.pinned), 'borrowed')
    await placeAll(stored.pinned, git, received)
    await placeAll(filesOfCopy(stored.copy), ignored, received)
    await placeAll(lender, borrowed, received)
    const repositories = origin.repositories.map(({ path, objectFolders }) => ({
      path,
      objectFolders: objectFolders.map((folder) => join(lender, folder)),
    }))
    mkdirSync(dirname(stored.pinned), { recursive: true })
    await writeDurably(
      join(dirname(stored.pinned), 'origin.json'),
      JSON.stringify({ ...origin, repositories }),
    )
    return runner.adopt(scope, loadOrigin(context, scope.run, stored.name), origin.tree)
  }

  return {
    describe: (scope, ...rest) => tasks.start(scope.run, undefined, () => describe(scope, ...rest)),
    unpackSeed: (scope, ...rest) => tasks.start(scope.run, undefined, () => unpackSeed(scope, ...rest)),
    withServices: async (run, files, services) =>
      joinLayers({ ...splitLayers(files), services: await saveServices(context, run, services) }),
    firstTree(run) {
      const { folder, tree } = loadOrigin(context, run)
      return folder === null ? null : tree
    },
  }
}
