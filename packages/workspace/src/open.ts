import { mkdirSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { queues } from '@anabranch/concurrency'
import {
  type Files,
  type Notice,
  newBranchId,
  type ObjectStore,
  type RunId,
  toAnabranchError,
} from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'
import type { Checkout } from './api/checkout.ts'
import { asFileName, type Context, runFolder } from './api/context.ts'
import { createTasks } from './api/tasks.ts'
import type { Command, CommandOutcome, Scope } from './api/types.ts'
import { checkCommand } from './checkout/processes.ts'
import { checkoutRegistry } from './checkout/registry.ts'
import { collectServices, loadServices } from './checkout/service-records.ts'
import { chooseRunner, type RunnerChoice } from './choose-runner.ts'
import { holdingsFolder, recoverCheckouts } from './directory/holdings.ts'
import { namesIn, removeAll, removeFrom } from './disk/entries.ts'
import { randomName } from './disk/paths.ts'
import { isShortOfSpace } from './disk/space.ts'
import { editorFolders } from './editor/folders.ts'
import { branchHistory } from './history/history.ts'
import { ignoredFiles } from './ignored/ignored-files.ts'
import { compactLayers } from './layers/compact.ts'
import { temporaryAliasOf } from './layers/homes.ts'
import { joinLayers, splitLayers } from './layers/parts.ts'
import { collectStacks, removeStacks, treesOfStacks } from './layers/stacks.ts'
import { sharedTreesOf } from './overlay/tree-layers.ts'
import {
  collectOrigins,
  FIRST_ORIGIN,
  loadOrigin,
  rootsOfOrigins,
  saveOrigin,
  treesOfOrigins,
} from './project/origin.ts'
import { collectShared, foldersOfRuns } from './project/shared.ts'
import { forgetStatCaches, scanProject } from './project/snapshots.ts'
import { endOrphanedSandboxes } from './sandbox/orphans.ts'
import { NOT_STARTED } from './shell/execute.ts'
import { type Limits, limitsFromEnvironment } from './snapshot/limits.ts'
import { trackFolder } from './tracker/tracker.ts'
import { transferOf } from './transfer/transfer.ts'
import { branchView } from './view/branch-view.ts'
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

/** A smaller project is not prepared ahead: writing it is quick, and many runs never need it on disk. */
const FEW_FILES = 200

export const NO_IGNORED_FILES: Notice = {
  code: 'no-ignored-files',
  message:
    "This run was imported or restored, so it has none of the project's ignored files or git state. `anabranch update` brings them in.",
}

function shortened(notices: readonly Notice[]): Notice[] {
  if (notices.length <= MAX_NOTICES) return [...notices]
  const message = `${notices.length - MAX_NOTICES} more files were left out.`
  return [...notices.slice(0, MAX_NOTICES), { code: 'more-notices', message }]
}

/** Each part of `layers` is a runner's name and then those of stacks. */
const namesInLayers = (layers: string) => layers.match(/(?<=:)[\w-]+/g) ?? []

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
  const folders = namesIn(scratch).map((name) => join(scratch, name))
  const aliases = folders.flatMap((folder) => namesIn(folder).map(temporaryAliasOf))
  return [...(await recoverCheckouts(context)), ...aliases, ...folders]
}

async function sweep(litter: readonly string[]) {
  for (const path of litter) {
    // It runs in the background, so there is no caller to tell.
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
  mkdirSync(context.scratch, { recursive: true })
  const { runner, info } = await chooseRunner(context, options).catch(async (error) => {
    await removeAll(context.scratch)
    throw error
  })
  const inTurn = queues()
  const tasks = createTasks()
  const checkouts = checkoutRegistry(context, runner, options)
  const transfer = transferOf(context, runner, tasks)
  const sweeping = Promise.all([sweep(litter), runner.can.confinesFiles && endOrphanedSandboxes()])
  let closed: Promise<void> | undefined

  async function runCommand(scope: Scope, files: Files, command: Command): Promise<CommandOutcome> {
    const { signal, discard } = command
    checkCommand(command.command)
    let checkout: Checkout | undefined
    try {
      checkout = await checkouts.get(scope, files, command, signal)
      const execution = await checkout.exec(command)
      const snapshot = discard
        ? { files, notices: checkouts.takeNotices(scope.branch) }
        : await checkout.snapshot()
      const unrooted =
        scope.project !== null &&
        splitLayers(files).project.layers === null &&
        loadOrigin(context, scope.run).folder === null
      const notices = shortened([...(unrooted ? [NO_IGNORED_FILES] : []), ...snapshot.notices])
      return { ...execution, files: snapshot.files, notices }
    } catch (error) {
      if (!signal?.aborted || error !== signal.reason) throw error
      return { ...NOT_STARTED, files, notices: [], hints: [] }
    } finally {
      if (discard) await checkouts.find(scope.branch)?.close()
    }
  }

  /** A branch of its own, which shares no folder or port, and waits for nobody. */
  const aside = (scope: Scope) => ({ ...scope, branch: newBranchId() })

  const checkout: Workspace['checkout'] = (scope, files, access, given) =>
    tasks.start(scope.run, given, (signal) => checkouts.get(scope, files, access, signal))

  const servicesOf: Workspace['servicesOf'] = (run, files) =>
    loadServices(context, run, splitLayers(files).services)

  async function removeRun(run: RunId) {
    await removeAll(runFolder(context, run))
    await collectShared(context, run, new Set())
  }

  async function collect(run: RunId, live: Iterable<string>) {
    await runner.settled()
    const mounted = checkouts.layersInUse(run).flatMap(namesInLayers)
    // A step with no layers shows the run's first stack.
    const names = new Set([FIRST_ORIGIN, ...[...live].flatMap(namesInLayers), ...mounted])
    const stacks = await collectStacks(context, run, names)
    await collectOrigins(context, run, new Set(stacks.map(({ origin }) => origin)))
    const roots = stacks.flatMap(({ layers }) => layers.map(({ root }) => root))
    await collectShared(context, run, new Set([...roots, ...rootsOfOrigins(context, run)]))
    await compactLayers(context, run, stacks, new Set(mounted))
    await collectServices(context, run, names)
    await removeFrom(holdingsFolder(context, run), (name) => !names.has(name))
  }

  return {
    runner: info,
    can: runner.can,
    folders: editorFolders(context, runner, tasks),
    ignored: ignoredFiles(context, runner, tasks),
    history: branchHistory(context, runner, tasks),
    transfer,

    begin: (run, project, options) =>
      tasks.start(run, options?.signal, async (signal) => {
        const scan = await scanProject(context, project, EMPTY_TREE, { ...options, signal })
        const { notices } = await saveOrigin(context, run, scan, signal, FIRST_ORIGIN).catch(
          async (error) => {
            await removeRun(run)
            throw error
          },
        )
        const files = { tree: scan.tree, layers: null }
        // The first command meets any failure itself.
        if (options?.prepare && scan.fileCount > FEW_FILES)
          tasks.start(run, undefined, async (stop) => runner.prepare?.(run, files, stop)).catch(() => {})
        return { files, notices: shortened([...scan.notices, ...notices]) }
      }),

    beganHere: (run) => loadOrigin(context, run).folder !== null,

    snapshotFolder: (project, tracked, options) =>
      tasks.start(null, options?.signal, async (signal) => {
        const { tree, notices } = await scanProject(context, project, tracked, { ...options, signal })
        return { tree, notices: shortened(notices) }
      }),

    track: (project, options) => trackFolder(context, tasks, project, options),

    refreshIgnored: (scope, files) =>
      tasks.start(scope.run, undefined, async (signal) => {
        if (scope.project === null) return files
        const scan = await scanProject(context, scope.project, loadOrigin(context, scope.run).tree, {
          signal,
        })
        const { name } = await saveOrigin(context, scope.run, scan, signal)
        const layers = await runner.adopt(scope, loadOrigin(context, scope.run, name), files.tree)
        return joinLayers({ ...splitLayers(files), project: { tree: files.tree, layers } })
      }),

    view(scope, files, variables) {
      const view = branchView(context, runner, { scope, files, variables, onWrite: checkouts.noteWrite })
      return {
        stat: (path) => tasks.start(scope.run, undefined, () => view.stat(path)),
        read: (path) => tasks.start(scope.run, undefined, () => view.read(path)),
        write: (path, bytes) =>
          tasks.start(scope.run, undefined, () => inTurn(scope.branch, () => view.write(path, bytes))),
        glob: (pattern, under) => tasks.start(scope.run, undefined, () => view.glob(pattern, under)),
        grep: (pattern, under, given, options) =>
          tasks.start(scope.run, given, (signal) => view.grep(pattern, under, signal, options)),
      }
    },

    checkout,
    throwaway: (scope, ...rest) => checkout(aside(scope), ...rest),
    openCheckout: checkouts.find,
    servicesOf,
    async withoutService(run, files, name) {
      const others = servicesOf(run, files).filter((service) => service.name !== name)
      return transfer.withServices(run, files, others)
    },

    run: (scope, files, command) =>
      tasks.start(scope.run, command.signal, (signal) =>
        command.discard
          ? runCommand(aside(scope), files, { ...command, signal })
          : inTurn(scope.branch, () => runCommand(scope, files, { ...command, signal })),
      ),

    checksAtOnce: () => null,

    release: (scope) => checkouts.release(scope.branch),

    async abandon(scope) {
      if (!closed)
        await tasks.start(scope.run, undefined, async () => {
          await runner.abandon(scope)
          await removeStacks(context, scope.run, `${asFileName(scope.branch)}-`)
        })
    },

    async remove(run) {
      await tasks.stop(run)
      await checkouts.closeAll(run)
      await runner.settled()
      await removeRun(run)
    },

    // What a command is making now is in no step yet, so a busy run waits for the next collection.
    collect: (run, live) => tasks.alone(run, () => collect(run, live)),

    foldersOf: (runs) => foldersOfRuns(context, runs),

    treesInUse: async (run) =>
      [
        ...new Set([
          ...treesOfOrigins(context, run),
          ...treesOfStacks(context, run),
          ...sharedTreesOf(context, run),
        ]),
      ].filter((tree) => tree !== EMPTY_TREE && context.objects.has(tree)),

    async forgetSnapshots() {
      await runner.forgetSnapshots()
      await forgetStatCaches(context)
    },

    close() {
      closed ??= (async () => {
        await tasks.close()
        await checkouts.closeAll()
        await runner.close()
        await sweeping
        await removeAll(context.scratch)
      })()
      return closed
    },
  }
}
