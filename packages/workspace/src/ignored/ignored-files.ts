import { join } from 'node:path'
import { AnabranchError, type Files, type Hash, type ObjectReader } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { Tasks } from '../api/tasks.ts'
import type { Scope } from '../api/types.ts'
import { statOf } from '../disk/entries.ts'
import { projectPaths, type Runner } from '../layers/runner.ts'
import { listWithGit } from '../project/git.ts'
import { FIRST_ORIGIN, ignoredLayersOf, loadOrigin, originsOf } from '../project/origin.ts'
import { scanProject } from '../project/snapshots.ts'
import { ignoredBy } from '../snapshot/ignore-rules.ts'
import { type BranchFiles, tryResolvePath } from '../view/resolve.ts'
import { type IgnoredFile, type IgnoredListing, listIgnored, readIgnoredFile } from './listing.ts'

/** What a project has ignored at any time since a run began. A path is listed once for each version. */
export interface ProjectIgnored extends IgnoredListing {
  /** The project's own tracked files, when the run first saw them. */
  readonly tree: Hash
  /** Whether the project's git tracks a path now. */
  isInGit(path: string): boolean
  exists(path: string): boolean
  /** A tree's own rules, under those that reach the project from outside. */
  ignoredIn(objects: ObjectReader, tree: Hash): (path: string, isDirectory?: boolean) => boolean
}

export interface IgnoredFiles {
  /** `applied` are paths that came from the run, and so are not the project's unless it began with them. */
  ofProject(
    scope: Pick<Scope, 'run' | 'project'>,
    options: { applied: ReadonlySet<string>; variables: Readonly<Record<string, string>> },
  ): Promise<ProjectIgnored>
  /** Those of some words that are the path of an ignored file, as a branch had it. */
  named(scope: Scope, files: Files, words: readonly string[]): Promise<IgnoredFile[]>
}

/** An imported run has no origin until it is forked, yet its log may show the folder's files. */
async function scanAsOrigin(context: Context, project: string, options: Parameters<typeof scanProject>[3]) {
  try {
    const scan = await scanProject(context, project, EMPTY_TREE, options)
    return [{ ...scan, rules: scan.git.rules }]
  } catch (error) {
    // No branch can have had files from a folder that is refused as a project.
    if (error instanceof AnabranchError && error.kind !== 'internal') return []
    throw error
  }
}

function fileNamedBy(branch: BranchFiles, word: string): IgnoredFile[] {
  const file = tryResolvePath(branch, word)
  const isIgnored = file?.kind === 'untracked' && !file.path.split('/').includes('.git')
  return isIgnored ? [readIgnoredFile(file.path, file.place, file.size)] : []
}

export function ignoredFiles(context: Context, runner: Runner, tasks: Tasks): IgnoredFiles {
  const { objects } = context
  return {
    ofProject: ({ run, project }, { applied, variables }) =>
      tasks.start(run, undefined, async (signal) => {
        const stored = originsOf(context, run)
        const origins =
          stored.length > 0 || project === null
            ? stored
            : await scanAsOrigin(context, project, { variables, signal })
        const [first, later]: [IgnoredListing[], IgnoredListing[]] = [[], []]
        for (const origin of stored) {
          // A secret that the user has replaced since is still in the record, and in the run's copy.
          for (const { root } of ignoredLayersOf(context, origin))
            (origin.name === FIRST_ORIGIN ? first : later).push(
              await listIgnored(context, { ...origin, folder: root }, true),
            )
        }
        for (const origin of origins) later.push(await listIgnored(context, origin))
        const files = [
          ...first.flatMap(({ files }) => files),
          ...later.flatMap(({ files }) => files).filter(({ path }) => !applied.has(path)),
        ]
        const unlisted = [...new Set([...first, ...later].flatMap(({ unlisted }) => unlisted))]
        const needsGit = project !== null && files.length + unlisted.length > 0
        const inGit = new Set(
          needsGit ? await listWithGit(project, ['ls-files', '-z', '--cached'], variables) : [],
        )
        const { rules, tree } = origins[0] ?? loadOrigin(context, run)
        const copies = stored.flatMap((origin) => ignoredLayersOf(context, origin))
        const roots = [project, ...copies.map(({ root }) => root)].filter((root) => root !== null)
        return {
          files: [...new Map(files.map((file) => [`${file.hash ?? file.size} ${file.path}`, file])).values()],
          unlisted,
          tree,
          isInGit: (path) => inGit.has(path),
          exists: (path) => !applied.has(path) && roots.some((root) => statOf(join(root, path))),
          ignoredIn: (reader, of) => ignoredBy(reader, of, rules),
        }
      }),

    named: (scope, files, words) =>
      tasks.start(scope.run, undefined, async () => {
        const untracked = await runner.untrackedOf(scope, files)
        const branch = { objects, tree: files.tree, untracked, roots: projectPaths(scope) }
        return words.flatMap((word) => fileNamedBy(branch, word))
      }),
  }
}
