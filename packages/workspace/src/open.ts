import { mkdirSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { queues } from '@anabranch/concurrency'
import {
  AnabranchError,
  type Files,
  type Notice,
  newBranchId,
  type ObjectStore,
  type RunId,
  toAnabranchError,
} from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'
import { asFileName, type Context, runFolder } from './api/context.ts'
import { createTasks } from './api/tasks.ts'
import type { Command, CommandOutcome, Scope } from './api/types.ts'
import { chooseRunner, type RunnerChoice } from './choose-runner.ts'
import { holdingsFolder, recoverCheckouts } from './directory/holdings.ts'
import { namesIn, removeAll, removeFrom } from './disk/entries.ts'
import { randomName } from './disk/paths.ts'
import { isShortOfSpace } from './disk/space.ts'
import { editorFolders } from './editor/folders.ts'
import { ignoredFiles } from './ignored/ignored-files.ts'
import { collectStacks, removeStacks, treesOfStacks } from './layers/stacks.ts'
import { collectOrigins, FIRST_ORIGIN, loadOrigin, saveOrigin, treesOfOrigins } from './project/origin.ts'
import { forgetStatCaches, scanProject } from './project/snapshots.ts'
import { hintsFor } from './shell/hints.ts'
import { branchHosts } from './shell/host.ts'
import { type Limits, limitsFromEnvironment } from './snapshot/limits.ts'
import { openView } from './view/view.ts'
import type { Workspace } from './workspace.ts'

export interface WorkspaceOptions extends RunnerChoice {
  /** The data folder, which the caller must own. */
  readonly home: string
  readonly objects: ObjectStore
  readonly limits?: Partial<Limits>
  /** A command has failed for want of disk. Its files are gone, but not the objects stored from them. */
  onDiskFull?(scope: Scope): void
}

const MAX_NOTICES = 20

const NO_IGNORED_FILES: Notice = {
  code: 'no-ignored-files',
  message:
    "This run was imported or restored, so it has none of the project's ignored files or git state. `anabranch update` brings them in.",
}

function shortened(notices: readonly Notice[]): Notice[] {
  if (notices.length <= MAX_NOTICES) return [...notices]
  const message = `${notices.length - MAX_NOTICES} more files were left out.`
  return [...notices.slice(0, MAX_NOTICES), { code: 'more-notices', message }]
}

function openContext({ home: given, objects, limits }: WorkspaceOptions): Context {
  // Branches keep copies of files such as `.env` here.
  mkdirSync(join(given, 'files'), { recursive: true, mode: 0o700 })
  const home = realpathSync.native(given)
  const root = join(home, 'files')
  const scratch = join(root, 'scratch', randomName())
  return { objects, home, root, scratch, limits: { ...limitsFromEnvironment(), ...limits } }
}

/** Saves what a killed process left that is worth saving, and returns the rest. */
async function leftovers(context: Context): Promise<string[]> {
  const scratch = join(context.root, 'scratch')
  return [...(await recoverCheckouts(context)), ...namesIn(scratch).map((name) => join(scratch, name))]
}

async function sweep(litter: readonly string[]) {
  for (const path of litter) {
    // It goes on behind other work, so there is no caller to tell.
    await removeAll(path).catch((error) =>
      console.error(`${path} could not be removed: ${toAnabranchError(error).message}`),
    )
  }
}

export async function openWorkspace(options: WorkspaceOptions): Promise<Workspace> {
  const context = openContext(options)
  const litter = await leftovers(context)
  // A process may have been killed while its command filled the disk, and trying a runner needs room.
  if (isShortOfSpace(context.root)) await sweep(litter)
  const hosts = branchHosts(context)
  const { runner, info } = await chooseRunner(context, hosts, options).catch(async (error) => {
    await removeAll(context.scratch)
    throw error
  })
  const inTurn = queues()
  const tasks = createTasks()
  const sweeping = sweep(litter)
  let closed: Promise<void> | undefined

  async function runCommand(scope: Scope, files: Files, command: Command): Promise<CommandOutcome> {
    if (command.command.includes('\0')) {
      throw new AnabranchError('invalid-command', 'A command cannot hold a NUL character.', {
        hint: "Write it as an escape, as in printf '\\0'.",
      })
    }
    try {
      const outcome = await runner.run(scope, files, command)
      const circumstances = {
        sandboxed: info.sandboxed,
        overlay: info.name === 'overlay',
        network: command.network,
      }
      const unrooted =
        scope.project !== null && files.layers === null && loadOrigin(context, scope.run).folder === null
      return {
        ...outcome,
        notices: shortened([...(unrooted ? [NO_IGNORED_FILES] : []), ...outcome.notices]),
        hints: hintsFor(outcome, circumstances),
      }
    } catch (error) {
      if (toAnabranchError(error).code === 'disk-full') {
        // The error can be recorded only once there is room. The command may have filled its temporary folder too.
        await hosts.release(scope)
        await runner.dropIdle()
        options.onDiskFull?.(scope)
      }
      if (!command.signal?.aborted || error !== command.signal.reason) throw error
      return { files, notices: [], hints: [], ending: 'stopped', exitCode: null, output: '', durationMs: 0 }
    }
  }

  /** A check runs as a branch of its own, so it shares no temporary folder or port, and waits for nobody. */
  async function runAside(scope: Scope, files: Files, command: Command) {
    const aside = { ...scope, branch: newBranchId() }
    return runCommand(aside, files, command).finally(() => hosts.release(aside))
  }

  async function collect(run: RunId, live: Iterable<string>) {
    await runner.settled()
    // Layers are a runner's name and then those of stacks. A step with none shows the run's first stack.
    const names = new Set([
      FIRST_ORIGIN,
      ...[...live].flatMap((layers) => layers.match(/(?<=:)[\w-]+/g) ?? []),
    ])
    await collectOrigins(context, run, await collectStacks(context, run, names))
    await removeFrom(holdingsFolder(context, run), (name) => !names.has(name))
  }

  return {
    runner: info,
    folders: editorFolders(context, runner, tasks),
    ignored: ignoredFiles(context, runner, tasks),

    begin: (run, project, options) =>
      tasks.start(run, options?.signal, async (signal) => {
        const scan = await scanProject(context, project, EMPTY_TREE, { ...options, signal })
        const { notices } = await saveOrigin(context, run, scan, signal, FIRST_ORIGIN).catch(
          async (error) => {
            await removeAll(runFolder(context, run))
            throw error
          },
        )
        return { files: { tree: scan.tree, layers: null }, notices: shortened([...scan.notices, ...notices]) }
      }),

    beganHere: (run) => loadOrigin(context, run).folder !== null,

    snapshotFolder: (project, tracked, options) =>
      tasks.start(null, options?.signal, async (signal) => {
        const { tree, notices } = await scanProject(context, project, tracked, { ...options, signal })
        return { tree, notices: shortened(notices) }
      }),

    refreshIgnored: (scope, files) =>
      tasks.start(scope.run, undefined, async (signal) => {
        if (scope.project === null) return files
        const scan = await scanProject(context, scope.project, loadOrigin(context, scope.run).tree, {
          signal,
        })
        const { name } = await saveOrigin(context, scope.run, scan, signal)
        return {
          tree: files.tree,
          layers: await runner.adopt(scope, loadOrigin(context, scope.run, name), files.tree),
        }
      }),

    view(scope, files) {
      const view = openView(context, runner, scope, files)
      return {
        stat: (path) => tasks.start(scope.run, undefined, () => view.stat(path)),
        read: (path) => tasks.start(scope.run, undefined, () => view.read(path)),
        write: (path, bytes) =>
          tasks.start(scope.run, undefined, () => inTurn(scope.branch, () => view.write(path, bytes))),
        glob: (pattern, under) => tasks.start(scope.run, undefined, () => view.glob(pattern, under)),
        grep: (pattern, under, given) =>
          tasks.start(scope.run, given, (signal) => view.grep(pattern, under, signal)),
      }
    },

    run: (scope, files, command) =>
      tasks.start(scope.run, command.signal, (signal) =>
        command.discard
          ? runAside(scope, files, { ...command, signal })
          : inTurn(scope.branch, () => runCommand(scope, files, { ...command, signal })),
      ),

    async release(scope) {
      if (closed) return
      await tasks.start(scope.run, undefined, () =>
        inTurn(scope.branch, async () => {
          await runner.release(scope)
          await hosts.release(scope)
        }),
      )
    },

    async abandon(scope) {
      if (!closed)
        await tasks.start(scope.run, undefined, () =>
          removeStacks(context, scope.run, `${asFileName(scope.branch)}-`),
        )
    },

    async remove(run) {
      await tasks.stop(run)
      await runner.forget(run)
      await removeAll(runFolder(context, run))
    },

    // What a command is making now is in no step yet, so a busy run waits for the next collection.
    collect: (run, live) => tasks.alone(run, () => collect(run, live)),

    treesInUse: async (run) =>
      [...new Set([...treesOfOrigins(context, run), ...treesOfStacks(context, run)])].filter(
        (tree) => tree !== EMPTY_TREE && context.objects.has(tree),
      ),

    async forgetSnapshots() {
      await runner.forgetSnapshots()
      await forgetStatCaches(context)
    },

    close() {
      closed ??= (async () => {
        await tasks.close()
        await runner.close()
        await sweeping
        await removeAll(context.scratch)
      })()
      return closed
    },
  }
}
