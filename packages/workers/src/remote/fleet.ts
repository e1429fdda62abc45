import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type RunId, shuttingDown } from '@anabranch/core'
import { randomName, type Scope } from '@anabranch/workspace'
import { containerLauncher, type Engine, findEngine } from '../launch/engine.ts'
import { podLauncher } from '../launch/kubernetes.ts'
import { type Launcher, mountPointsFor, type WorkerSpec } from '../launch/launcher.ts'
import { type Connection, type ConnectionOptions, startWorker } from './connection.ts'
import { createPool, type Pool } from './pool.ts'
import { type ProvisionedWorker, provisioner } from './provision.ts'
import { createWorker, type LocalSide } from './worker.ts'

export type Fleet = ReturnType<typeof createFleet>

/** A run's layers in one image. It outlasts the container, as a local run's layers outlast the server. */
interface EngineVolume {
  readonly name: string
  readonly engine: Engine
  readonly image: string
  /** The worker's id, and the confinement in which its sandbox worked. */
  readonly holder?: string
  readonly confinement?: number
}

/** The confinements that have worked in this process, by engine and image. */
const confinements = new Map<string, number>()

/** Every run's pools of workers, and the volumes that its containers have. */
export function createFleet(connectionOptions: ConnectionOptions, localSide: LocalSide, slots: number) {
  const { folder, env } = connectionOptions
  const pools = new Map<RunId, Map<string, Pool>>()
  const isEngineElsewhere = /^(ssh|tcp):\/\/(?!([^/]*@)?(localhost|127\.0\.0\.1)\b)/.test(
    env.DOCKER_HOST ?? env.CONTAINER_HOST ?? '',
  )
  let closed = false

  const fileOf = (run: RunId) => join(folder, 'volumes', `${encodeURIComponent(run)}.json`)
  const volumesOf = (run: RunId): EngineVolume[] =>
    existsSync(fileOf(run)) ? JSON.parse(readFileSync(fileOf(run), 'utf8')) : []

  function record(run: RunId, name: string, volume: EngineVolume | null) {
    const volumes = [...volumesOf(run).filter((other) => other.name !== name), ...(volume ? [volume] : [])]
    if (volumes.length === 0) return rmSync(fileOf(run), { force: true })
    mkdirSync(join(folder, 'volumes'), { recursive: true })
    writeFileSync(`${fileOf(run)}.part`, JSON.stringify(volumes))
    renameSync(`${fileOf(run)}.part`, fileOf(run))
  }

  async function removeVolume(run: RunId, { name, engine }: EngineVolume) {
    await connectionOptions.leases.swept
    // The engine may be down and the run about to be deleted, so a lease makes a later server retry.
    const remove = connectionOptions.leases.take(name, [engine.program, 'volume', 'rm', '--force', name])
    record(run, name, null)
    await remove()
  }

  function adopt(connection: Connection, run: RunId, isElsewhere: boolean): ProvisionedWorker {
    const worker = createWorker(connection, run, isElsewhere, localSide)
    return { ...worker, provision: provisioner(worker, localSide) }
  }

  async function startContainer(run: RunId, spec: WorkerSpec, signal: AbortSignal) {
    const { image } = spec
    const volume = volumesOf(run).find((each) => each.image === image) ?? {
      name: `anabranch-${randomName()}`,
      engine: await findEngine(env),
      image,
    }
    record(run, volume.name, volume)
    const key = `${volume.engine.program} ${image}`
    const known = volume.confinement ?? confinements.get(key)
    const launcher = containerLauncher(volume.engine, spec, volume.name)
    const { connection, confinement } = await startWorker(connectionOptions, launcher, signal, known).catch(
      async (error) => {
        if (!volume.holder) await removeVolume(run, volume)
        throw error
      },
    )
    if (connection.sandboxed) confinements.set(key, confinement)
    else confinements.delete(key)
    record(run, volume.name, { ...volume, holder: connection.id, confinement: confinements.get(key) })
    return adopt(connection, run, isEngineElsewhere)
  }

  /** The first pod finds the confinement for all. */
  function podStarter(run: RunId, spec: WorkerSpec) {
    let first: Promise<{ launcher: Launcher; confinement: number }> | undefined
    return async (signal: AbortSignal) => {
      if (first) {
        const { launcher, confinement } = await first
        const { connection } = await startWorker(connectionOptions, launcher, signal, confinement)
        return adopt(connection, run, true)
      }
      const trial = podLauncher(env, spec, slots).then(async (launcher) => ({
        launcher,
        ...(await startWorker(connectionOptions, launcher, signal)),
      }))
      first = trial
      trial.catch(() => (first = undefined))
      return adopt((await trial).connection, run, true)
    }
  }

  const keyOf = (image: string, pods: number | null) => `${pods} ${image}`

  function poolFor({ run, project }: Scope, image: string, pods: number | null): Pool {
    if (closed) throw shuttingDown()
    const own = pools.get(run) ?? new Map<string, Pool>()
    const { idleMs } = localSide.limits
    const spec = { image, mountPoints: mountPointsFor(project) }
    const pool =
      own.get(keyOf(image, pods)) ??
      createPool(
        pods === null
          ? {
              size: 1,
              slots: Number.POSITIVE_INFINITY,
              idleMs,
              start: (signal) => startContainer(run, spec, signal),
            }
          : { size: pods, slots, idleMs, start: podStarter(run, spec) },
      )
    pools.set(run, own.set(keyOf(image, pods), pool))
    return pool
  }

  const poolsOf = (run?: RunId) =>
    [...pools].flatMap(([id, own]) => (run === undefined || id === run ? [...own.values()] : []))

  return {
    poolFor,
    workers: (run?: RunId) => poolsOf(run).flatMap((pool) => pool.workers()),
    /** The pool that has a worker running, or can start it again on its volume. */
    poolHolding(scope: Scope, holder: string) {
      const { run } = scope
      const running = poolsOf(run).find((pool) => pool.workers().some(({ id }) => id === holder))
      const image = running ? undefined : volumesOf(run).find((volume) => volume.holder === holder)?.image
      return image === undefined ? running : poolFor(scope, image, null)
    },
    /** Removes the volumes that no step needs and no container has. */
    async collect(run: RunId, holders: ReadonlySet<string | undefined>) {
      for (const volume of volumesOf(run)) {
        const isUsed =
          pools.get(run)?.has(keyOf(volume.image, null)) || (volume.holder && holders.has(volume.holder))
        if (!isUsed) await removeVolume(run, volume)
      }
    },
    async remove(run: RunId) {
      const own = poolsOf(run)
      pools.delete(run)
      await Promise.all(own.map((pool) => pool.close(shuttingDown())))
      for (const volume of volumesOf(run)) await removeVolume(run, volume)
    },
    async close() {
      closed = true
      await Promise.all([
        connectionOptions.leases.swept,
        ...poolsOf().map((pool) => pool.close(shuttingDown())),
      ])
    },
  }
}
