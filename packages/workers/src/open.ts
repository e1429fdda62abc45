import { join } from 'node:path'
import { type Files, newBranchId, type RunnerInfo, shuttingDown } from '@anabranch/core'
import {
  type Access,
  countSetting,
  joinLayers,
  limitsFromEnvironment,
  openWorkspace,
  type Placement,
  type Scope,
  splitLayers,
  type Workspace,
  type WorkspaceOptions,
} from '@anabranch/workspace'
import { findEngine } from './launch/engine.ts'
import { defaultImage } from './launch/launcher.ts'
import { openLeases } from './launch/leases.ts'
import type { ProcessEnv } from './launch/programs.ts'
import { type Destination, remoteCommands } from './remote/commands.ts'
import { createFleet } from './remote/fleet.ts'
import { withGitStateOf } from './remote/git-state.ts'
import { devcontainerImage } from './remote/image.ts'
import { holderOf, innerLayers, localPart } from './remote/layers.ts'
import { askHolder, remoteView } from './remote/view.ts'

export interface WorkersOptions extends Omit<WorkspaceOptions, 'runner'> {
  readonly runner?: RunnerInfo['name']
  /** What Docker, Podman and kubectl run with, and where the workers' settings are read. By default this process's. */
  readonly env?: ProcessEnv
  readonly silenceMs?: number
}

export interface WorkspaceWithWorkers extends Workspace {
  /** How to get a sandbox from a container engine, if there is none here and one answers. */
  offer(): Promise<string | null>
}

const CONTAINER: RunnerInfo = {
  name: 'container',
  sandboxed: true,
  reason: 'The container runner was asked for.',
  hint: null,
}

const DEFAULT_PLACEMENT: Placement = { image: null, pods: null, sendIgnored: null, setup: null }

const ON_A_WORKER = {
  code: 'missing-layer',
  message: "The ignored files that this branch made stay on its worker, and the project's take their place.",
}

/** Makes a worker's layers look missing to the local runner, which reports that and keeps their services. */
const asMissing = (files: Files): Files =>
  holderOf(files)
    ? joinLayers({
        ...splitLayers(localPart(files)),
        project: { ...files, layers: 'worker' },
        services: splitLayers(files).services,
      })
    : files

/** A workspace whose commands run on this machine, in a container or on a cluster, as their placement says. */
export async function openWorkspaceWithWorkers(options: WorkersOptions): Promise<WorkspaceWithWorkers> {
  const { objects, env = process.env, silenceMs = 60_000 } = options
  const asked = options.runner ?? (env.ANABRANCH_RUNNER?.trim() === 'container' ? 'container' : undefined)
  const slots = countSetting('ANABRANCH_WORKER_SLOTS', 2, { env, most: 999 })
  const limits = { ...limitsFromEnvironment(), ...options.limits }
  const local = await openWorkspace({ ...options, runner: asked === 'container' ? undefined : asked })
  const folder = join(options.home, 'workers')
  const { files, bytes, fileBytes, checkouts, idleMs } = limits
  const connectionOptions = {
    folder,
    env,
    silenceMs,
    leases: openLeases(folder, env),
    limits: { files, bytes, fileBytes, checkouts, idleMs, ...options.limits },
  }
  const localSide = { local, objects, limits }
  const fleet = createFleet(connectionOptions, localSide, slots)
  const remote = remoteCommands()
  const running = new Map<Promise<unknown>, { scope: Scope; stop: AbortController }>()
  let closed: Promise<void> | undefined

  const isLocal = (placement?: Placement) => asked !== 'container' && !placement?.image && !placement?.pods

  /** Also closes the branch's checkout if that is in the other kind of place. */
  async function destinationOf(
    scope: Scope,
    { tree }: Files,
    access: Access & { discard?: boolean },
  ): Promise<Destination | null> {
    const { placement = DEFAULT_PLACEMENT, discard } = access
    const other = isLocal(placement) ? remote.find(scope.branch) : local.openCheckout(scope.branch)
    if (other && !discard) await other.close()
    if (isLocal(placement)) return null
    // The run's first tree, so that no agent chooses its own image.
    const image =
      placement.image ??
      devcontainerImage(objects, local.transfer.firstTree(scope.run) ?? tree) ??
      defaultImage(env)
    return { placement, pool: fleet.poolFor(scope, image, placement.pods) }
  }

  /** Work that closing, or removing its run, stops and waits for. */
  async function stoppable<T>(
    scope: Scope,
    given: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<T>,
  ) {
    if (closed) throw shuttingDown()
    const stop = new AbortController()
    const working = work(AbortSignal.any([stop.signal, ...(given ? [given] : [])]))
    running.set(working, { scope, stop })
    return working.finally(() => running.delete(working))
  }

  async function stopAll(chosen: (scope: Scope) => boolean) {
    const stopped = [...running].filter(([, { scope }]) => chosen(scope))
    for (const [, { stop }] of stopped) stop.abort(shuttingDown())
    await Promise.allSettled(stopped.map(([working]) => working))
  }

  /** For what reads a step's git state on this machine. */
  const withGitState = (scope: Scope, files: Files) =>
    askHolder(
      fleet,
      scope,
      files,
      (worker, there) => withGitStateOf(worker, localSide, scope, { here: localPart(files), there }),
      async () => localPart(files),
    )

  const checkout: Workspace['checkout'] = async (scope, files, access, given) => {
    const to = await destinationOf(scope, files, access)
    if (!to) return local.checkout(scope, asMissing(files), access, given)
    return stoppable(scope, given, (signal) => remote.checkout(to, scope, files, access, signal))
  }

  return {
    ...local,
    ...(asked === 'container' && { runner: CONTAINER, can: { confinesFiles: true, privateNetwork: true } }),
    begin: (run, project, options) =>
      local.begin(run, project, { ...options, prepare: options?.prepare && asked !== 'container' }),
    async offer() {
      if (asked || env.ANABRANCH_RUNNER?.trim() || local.runner.sandboxed) return null
      const engine = await findEngine(env).catch(() => null)
      const name = engine?.kind === 'podman' ? 'Podman' : 'Docker'
      return (
        engine &&
        `${name} answers here. For a sandbox, cheap forks and private ports, set ANABRANCH_RUNNER=container, or give one run an image.`
      )
    },
    checksAtOnce: (placement) => (placement.pods ? placement.pods * slots : null),

    async run(scope, files, command) {
      const to = await destinationOf(scope, files, command)
      if (to)
        return stoppable(scope, command.signal, (signal) =>
          remote.run(to, scope, files, { ...command, signal }),
        )
      const outcome = await local.run(scope, asMissing(files), command)
      return command.discard ? { ...outcome, files } : outcome
    },
    checkout,
    throwaway: (scope, ...rest) => checkout({ ...scope, branch: newBranchId() }, ...rest),
    openCheckout: (branch) => remote.find(branch) ?? local.openCheckout(branch),
    release: async (scope) => void (await Promise.all([local.release(scope), remote.release(scope)])),

    view(scope, files, variables) {
      const here = local.view(scope, localPart(files), variables)
      return holderOf(files) ? remoteView(fleet, objects, { scope, files, variables, local: here }) : here
    },
    ignored: {
      ...local.ignored,
      named: (scope, files, words) =>
        askHolder(
          fleet,
          scope,
          files,
          async (worker, files) => [...(await worker.call('named', { scope, files, words }))],
          () => local.ignored.named(scope, localPart(files), words),
        ),
    },
    folders: {
      ...local.folders,
      async make(scope, files) {
        const { folder, notices } = await local.folders.make(scope, await withGitState(scope, files))
        return { folder, notices: holderOf(files) ? [...notices, ON_A_WORKER] : notices }
      },
    },
    history: {
      commits: async (scope, files, options) =>
        local.history.commits(scope, await withGitState(scope, files), options),
      async update(scope, files, request) {
        if (!holderOf(files)) return local.history.update(scope, files, request)
        const updated = await local.history.update(scope, await withGitState(scope, files), request)
        const services = local.servicesOf(scope.run, files)
        return {
          ...updated,
          files: request.dryRun
            ? files
            : await local.transfer.withServices(scope.run, updated.files, services),
          lost: [...updated.lost, ON_A_WORKER],
        }
      },
    },
    async refreshIgnored(scope, files, ...rest) {
      const refreshed = await local.refreshIgnored(scope, localPart(files), ...rest)
      return local.transfer.withServices(scope.run, refreshed, local.servicesOf(scope.run, files))
    },

    async abandon(scope) {
      await Promise.allSettled(fleet.workers(scope.run).map((worker) => worker.call('abandon', { scope })))
      await local.abandon(scope)
    },
    async collect(run, given, ...rest) {
      const live = [...given]
      await local.collect(run, live, ...rest)
      if ([...running.values()].some(({ scope }) => scope.run === run)) return
      for (const worker of fleet.workers(run)) {
        const own = live.flatMap(
          (layers) => (holderOf({ layers }) === worker.id && innerLayers(layers)) || [],
        )
        await Promise.allSettled([worker.call('collect', { run, live: own })])
      }
      await fleet.collect(run, new Set(live.map((layers) => holderOf({ layers }))))
    },
    async remove(run) {
      await stopAll((scope) => scope.run === run)
      await fleet.remove(run)
      await local.remove(run)
    },
    forgetSnapshots() {
      for (const worker of fleet.workers()) worker.exchange.forget()
      return local.forgetSnapshots()
    },
    close: () =>
      (closed ??= Promise.all([local.close(), stopAll(() => true).then(fleet.close)]).then(() => undefined)),
  }
}
