import { queues, unlessAborted } from '@anabranch/concurrency'
import { AnabranchError, type Files, type Notice, toAnabranchError } from '@anabranch/core'
import type { Checkout, Program } from '../api/checkout.ts'
import type { Context } from '../api/context.ts'
import type { Access, Scope, Snapshot } from '../api/types.ts'
import { type SpaceWatch, watchSpace } from '../disk/space.ts'
import { type FileWrite, joinLayers, keyOfFiles, sameFiles, splitLayers } from '../layers/parts.ts'
import { projectPaths, type Runner } from '../layers/runner.ts'
import { startShell } from '../shell/execute.ts'
import { hintsFor } from '../shell/hints.ts'
import { SPARE_AFTER_MS } from '../shell/spare.ts'
import { checkoutFiles } from './files.ts'
import { checkoutProcesses, type ProcessKind } from './processes.ts'
import { loadServices, saveServices } from './service-records.ts'
import { createServices } from './services.ts'
import type { Slots } from './slots.ts'

export interface CheckoutRequest {
  readonly scope: Scope
  readonly files: Files
  readonly access: Access
  readonly slots: Slots
  /** The file tools' writes that lead from one step's layers to another's, or null if more than that differs. */
  writesBetween(from: string | null, to: string | null): FileWrite[] | null
  onDiskFull(): Promise<void>
}

/** A checkout, with what only its workspace needs. */
export interface OpenCheckout {
  readonly api: Checkout
  readonly scope: Scope
  /** As `sync`, with what later processes are given. */
  update(files: Files, access: Access, signal?: AbortSignal): Promise<void>
  /** The notices that its next snapshot would carry. */
  takeNotices(): Notice[]
  /** `busy`: somebody is waiting for a process or a connection there. `serving`: only services run. */
  usage(): { state: 'busy' | 'serving' | 'quiet'; hasPrograms: boolean; lastUsed: number }
  layersInUse(): string[]
  isClosed(): boolean
}

export const checkoutClosed = () =>
  new AnabranchError('checkout-closed', "The branch's checkout has closed.", {
    hint: 'Try again, and it opens anew.',
    kind: 'conflict',
  })

export async function openCheckout(
  context: Context,
  runner: Runner,
  request: CheckoutRequest,
): Promise<OpenCheckout> {
  const { scope } = request
  const { host, ...volumes } = await runner.open(scope)
  const { project } = volumes
  const disk = checkoutFiles(context, runner, scope, volumes)
  const inTurn = queues()
  const notices = new Set<Notice>()
  /** Its snapshots since it was last given other files. */
  const taken = new Set<string>()
  let { files, access } = request
  /** The files that it will show once every call so far has been served. */
  let wanted = files
  /** Set while processes may have written since the last snapshot. */
  let space: SpaceWatch | undefined
  /** Resolves once the recorded services are back. Unset while they have yet to be started. */
  let restarted: Promise<void> | undefined
  let generation = 0
  let folder = projectPaths(scope)[0]
  let holds = 0
  let lastUsed = Date.now()
  let closing: Promise<void> | undefined
  let onClosed = () => {}
  let spareTimer: NodeJS.Timeout | undefined

  function hold(): () => void {
    holds++
    return () => {
      holds--
      lastUsed = Date.now()
    }
  }

  /** One change of the checkout at a time. */
  const locked = <T>(work: () => Promise<T>): Promise<T> =>
    inTurn('', async () => {
      if (closing) throw checkoutClosed()
      return work()
    })
      .catch(async (cause) => {
        if (toAnabranchError(cause).code !== 'disk-full') throw cause
        // The error can be recorded only once there is room.
        await close()
        await request.onDiskFull()
        throw toAnabranchError(cause)
      })
      .finally(hold())

  async function show(signal?: AbortSignal) {
    if (space) return
    for (const notice of await disk.show(splitLayers(files), signal)) notices.add(notice)
    if (!runner.can.confinesFiles) folder = project.place().source
  }

  async function prepare(options: Omit<Program, 'argv'>, signal?: AbortSignal) {
    clearTimeout(spareTimer)
    await show(signal)
    space ??= watchSpace(context.root)
    const { variables = access.variables, network = access.network, mounts } = options
    return host.prepare(volumes, { hostSockets: access.hostSockets, variables, network, mounts })
  }

  const processes = checkoutProcesses({ slots: request.slots, locked, prepare, hold })
  const { spare, startCommand, runInSlot, runs, paused } = processes

  const connect = (port: number) => host.connect(port, access.network)
  const services = createServices({ startCommand, connect, usualPort: host.port, mask: () => access.mask })

  async function endProcesses(spared?: ProcessKind) {
    generation++
    await processes.end(spared)
  }

  async function capture(watch: SpaceWatch) {
    const quiet = processes.takeQuiet()
    if (quiet) await spare.discard()
    watch.check()
    const save = await paused(() => disk.capture(splitLayers(files), quiet))
    watch.check()
    space = quiet ? undefined : watchSpace(context.root)
    return save()
  }

  async function takeSnapshot(): Promise<Snapshot> {
    if (!space) return { files, notices: takeNotices() }
    const specs = await services.specs()
    const captured = await capture(space)
    const next = joinLayers({ ...captured, services: await saveServices(context, scope.run, specs) })
    if (wanted === files) wanted = next
    files = next
    taken.add(keyOfFiles(next))
    clearTimeout(spareTimer)
    if (runner.can.confinesFiles) spareTimer = setTimeout(prepareSpare, SPARE_AFTER_MS).unref()
    return { files, notices: [...takeNotices(), ...captured.notices] }
  }

  /** Sets up the next command's mounts and sandbox while the model thinks. */
  function prepareSpare() {
    const { variables, network, hostSockets } = access
    const fill = async () => {
      if (closing) return
      await show()
      const spawnOptions = await host.prepare(volumes, { variables, network, hostSockets })
      await spare.fill(spawnOptions, () => startShell(spawnOptions))
    }
    // The next command then starts its own, and meets the failure itself.
    inTurn('', fill).catch(() => {})
  }

  function takeNotices() {
    const told = [...notices]
    notices.clear()
    return told
  }

  async function switchTo(next: Files) {
    if (sameFiles(files, next)) return
    const writes = request.writesBetween(files.layers, next.layers)
    if (!space) await spare.discard()
    if (!writes) await reset(next)
    else if (space) await paused(() => disk.apply(splitLayers(files), splitLayers(next), writes))
    files = next
    taken.clear()
  }

  /** Drops what is not in `next`. A database must not have its files changed under it, so only programs go on. */
  async function reset(next: Files) {
    await endProcesses('program')
    restarted = undefined
    if (!space) return
    if (runs('program')) return disk.apply(await capture(space), splitLayers(next), null)
    await disk.close()
    space = undefined
  }

  /** After a failure the volumes may show anything, so nothing more is taken from them. */
  const orClose = <T>(working: Promise<T>) =>
    working.catch(async (error) => {
      await close()
      throw toAnabranchError(error)
    })

  async function restartServices() {
    const mine = generation
    const specs = loadServices(context, scope.run, splitLayers(files).services)
    const release = hold()
    for (const notice of await services.restart(specs, () => mine === generation).finally(release))
      notices.add(notice)
  }

  async function sync(next: Files, signal?: AbortSignal) {
    // Syncing to the files from before a snapshot that is under way must not undo that snapshot.
    if (!sameFiles(wanted, next)) {
      wanted = next
      await orClose(locked(() => switchTo(next)))
    }
    restarted ??= orClose(restartServices())
    await unlessAborted(restarted, signal)
  }

  function close(): Promise<void> {
    closing ??= inTurn('', async () => {
      await endProcesses()
      try {
        await disk.close()
      } finally {
        await host.close()
      }
    }).finally(onClosed)
    return closing
  }

  const api: Checkout = {
    get folder() {
      return folder
    },
    get root() {
      return project.place().root
    },
    get port() {
      return access.network || !runner.can.privateNetwork ? host.port : null
    },
    get files() {
      return files
    },
    services: services.api,
    closed: new Promise((resolve) => (onClosed = resolve)),

    async exec({ command, timeoutMs, signal, onOutput, onQueued }) {
      const { leftRunning, ...outcome } = await runInSlot({ command, timeoutMs, signal, onOutput, onQueued })
      const circumstances = {
        sandboxed: runner.can.confinesFiles,
        overlay: !runner.renamesDirectories,
        network: access.network,
      }
      return { ...outcome, hints: hintsFor({ ...outcome, leftRunning }, circumstances) }
    },

    spawn: processes.spawn,

    async mountProject() {
      const { unconfined } = host
      if (!unconfined) return null
      // While a program runs, the files stay mounted and snapshots look for writes.
      const { exited, kill } = await api.spawn({ argv: ['cat'] })
      return { exited, kill, wrap: (argv, folder) => [...unconfined(volumes, folder), ...argv] }
    },

    // A service that has yet to be started again would be recorded as gone.
    snapshot: () => orClose(Promise.resolve(restarted).then(() => locked(takeSnapshot))),
    sync: (next) => sync(next),
    hasTaken: (some) => taken.has(keyOfFiles(some)),

    async connect(port) {
      if (closing) throw checkoutClosed()
      const socket = await connect(port)
      return socket.once('close', hold())
    },
    close,
  }

  return {
    api,
    scope,
    takeNotices,
    async update(next, given, signal) {
      const movesNetwork = given.network !== access.network && runner.can.privateNetwork
      const { network, variables, hostSockets, mask } = given
      access = { network, variables, hostSockets, mask }
      // A service cannot follow its branch to another network, so it starts again there.
      if (movesNetwork && runs('service')) await orClose(locked(() => reset(files)))
      await sync(next, signal)
      await locked(() => show(signal))
    },
    usage: () => ({
      state: holds > 0 ? 'busy' : processes.count() > 0 ? 'serving' : 'quiet',
      hasPrograms: runs('program'),
      lastUsed,
    }),
    layersInUse: () => [files.layers ?? '', ...disk.inUse()],
    isClosed: () => closing !== undefined,
  }
}
