import { join } from 'node:path'
import {
  AnabranchError,
  type Files,
  type Hash,
  type Kept,
  type Notice,
  type ObjectStore,
} from '@anabranch/core'
import { type Context, withScratchFolder } from '../api/context.ts'
import type { Tasks } from '../api/tasks.ts'
import type { Scope } from '../api/types.ts'
import { commitsBeyond, diffCommits, type GitCommit, storeChange, type TreeChange } from '../apply/git-log.ts'
import { writeDurably } from '../disk/entries.ts'
import { joinLayers, splitLayers } from '../layers/parts.ts'
import type { Runner } from '../layers/runner.ts'
import {
  joinedFilesOf,
  loadOrigin,
  pinRepositories,
  saveOrigin,
  untrackedOfOrigin,
} from '../project/origin.ts'
import { scanProject } from '../project/snapshots.ts'
import { untrackedIn } from '../project/untracked.ts'
import type { Variables } from '../shell/variables.ts'
import { describeOwn } from './keep-git.ts'
import { chooseIgnored, joinIgnored, topmostIgnored } from './keep-ignored.ts'
import { keepRepository, openRepository, type Seen, seenFile } from './keep-repository.ts'
import type { MergeFiles } from './replay.ts'

export type OwnCommit = GitCommit & Partial<TreeChange>

interface UpdateRequest {
  /** The branch's tracked files after the update. */
  readonly tree: Hash
  /** The commit to build on, in place of the folder's HEAD. */
  readonly onto?: string
  readonly dryRun?: boolean
  readonly variables: Variables
  /** Stage them. */
  readonly objects: ObjectStore
  readonly merge: MergeFiles
}

/** What a branch has made beside its tree: git's state, and ignored files. */
export interface BranchHistory {
  /**
   * The commits that the agent made, oldest first, and the user's that they build on.
   * Given `objects`, each comes with its change.
   */
  commits(
    scope: Scope,
    files: Files,
    options: { variables: Variables; objects?: ObjectStore },
  ): Promise<{ base: string | null; commits: OwnCommit[] }>
  /** The folder's ignored files and git state as they are now, with what the branch can keep of its own. */
  update(
    scope: Scope,
    files: Files,
    request: UpdateRequest,
  ): Promise<{ files: Files; kept: Kept; lost: Notice[] }>
}

export function branchHistory(context: Context, runner: Runner, tasks: Tasks): BranchHistory {
  const update: BranchHistory['update'] = (scope, files, request) =>
    tasks.start(scope.run, undefined, (signal) =>
      withScratchFolder(context, async (scratch) => {
        const own = await runner.untrackedOf(scope, splitLayers(files).project)
        const { variables, dryRun, tree } = request
        const earlier = loadOrigin(context, scope.run, own.origin)
        const project = scope.project as string
        const scan = await scanProject(context, project, loadOrigin(context, scope.run).tree, {
          signal,
          variables,
        })
        const origin = dryRun
          ? null
          : loadOrigin(context, scope.run, (await saveOrigin(context, scope.run, scan, signal)).name)
        const pinned = origin?.pinned ?? join(scratch, 'git')
        const { repositories } = origin ?? (await pinRepositories(scan, pinned, pinned))

        const kept: Kept = { commits: 0, branches: [], stashes: 0, ignored: [] }
        const lost: Notice[] = []
        const seen: Record<string, Seen> = {}
        for (const repository of earlier.repositories) {
          const { path } = repository
          const now = repositories.find((each) => each.path === path)
          try {
            const opened = await openRepository(context, own, earlier, repository, { scratch, variables })
            if (opened && !now && describeOwn(opened) !== '') {
              const message = `The folder no longer has ${path}, so the branch loses ${describeOwn(opened)} there.`
              lost.push({ code: 'git-gone', message })
            }
            if (!opened || !now) continue
            const objectFolders = [...new Set([...now.objectFolders, ...repository.objectFolders])]
            const target = join(pinned, path)
            const outcome = await keepRepository(own, opened, { path, objectFolders, target }, request)
            seen[path] = outcome.seen
            kept.commits += outcome.kept.commits
            kept.stashes += outcome.kept.stashes
            kept.branches = [...kept.branches, ...outcome.kept.branches]
            lost.push(...outcome.lost)
          } catch (error) {
            if (!(error instanceof AnabranchError) || !error.code.startsWith('git-')) throw error
            const message = `The branch's commits and stash in ${path} cannot be kept. ${error.message}`
            lost.push({ code: 'git-unreadable', message })
          }
        }

        const isPinned = (path: string) => earlier.repositories.some((each) => each.path === path)
        const ownPaths = (await topmostIgnored(context.objects, files.tree, own)).filter(
          (path) => !isPinned(path),
        )
        const sides = {
          own,
          seen: untrackedOfOrigin(context, earlier),
          fresh: untrackedIn([{ root: scan.folder, paths: scan.untracked }], context.home),
        }
        const ignored = await chooseIgnored(sides, { own: ownPaths, fresh: scan.untracked })
        kept.ignored = ignored.kept
        lost.push(...ignored.lost)
        if (!origin) return { files, kept, lost }

        await writeDurably(seenFile(origin), JSON.stringify(seen))
        if (ignored.kept.length > 0) {
          const fresh = untrackedOfOrigin(context, origin)
          const paths = { kept: ignored.kept, others: origin.untracked }
          lost.push(...(await joinIgnored({ own, fresh }, paths, joinedFilesOf(origin), signal)))
        }
        const layers = await runner.adopt(scope, origin, tree)
        return { files: joinLayers({ ...splitLayers(files), project: { tree, layers } }), kept, lost }
      }),
    )

  const commits: BranchHistory['commits'] = (scope, files, { variables, objects }) =>
    tasks.start(scope.run, undefined, () =>
      withScratchFolder(context, async (scratch) => {
        const own = await runner.untrackedOf(scope, splitLayers(files).project)
        const origin = loadOrigin(context, scope.run, own.origin)
        const repository = origin.repositories.find(({ path }) => path === '.git')
        const opened =
          repository && (await openRepository(context, own, origin, repository, { scratch, variables }))
        const base = opened?.seen.head ?? null
        if (!opened?.own.head || opened.own.head === base) return { base, commits: [] }
        const git = { ...opened.git, prefix: origin.rules.prefix }
        const found: OwnCommit[] = []
        for (const commit of await commitsBeyond(git, opened.own.head, [base])) {
          const change =
            objects && (await storeChange(objects, git, await diffCommits(git, commit.parent, commit.id)))
          found.push({ ...commit, ...change })
        }
        return { base, commits: found }
      }),
    )

  return { commits, update }
}
