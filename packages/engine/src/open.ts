import { createAgent, type ModelRegistryOptions } from '@anabranch/agent'
import { createExternalDriver } from '@anabranch/agents'
import type { Environment } from '@anabranch/core'
import { type KernelOptions, openKernel } from '@anabranch/graph'
import { openStore } from '@anabranch/store'
import { openWorkspaceWithWorkers, type WorkersOptions } from '@anabranch/workers'
import type { Scope } from '@anabranch/workspace'
import { DEMO_SCRIPTS } from './demo/demo.ts'
import { openFeatures } from './features.ts'
import { routeDrivers } from './runs/drivers.ts'

export interface EngineOptions {
  /** The data folder, which the caller must own. */
  home: string
  environment: Environment
  /** By default, the best that works here. */
  runner?: WorkersOptions['runner']
  models?: ModelRegistryOptions
  resolver?: KernelOptions['resolver']
}

export type Engine = Awaited<ReturnType<typeof openEngine>>

/** Wires the kernel, its driver and the features together. Only the server sees them all. */
export async function openEngine({ home, environment, runner, models, resolver }: EngineOptions) {
  const store = openStore(home)
  const onDiskFull = ({ branch }: Scope): void => void features.upkeep.reclaimSpace(branch)
  const workspace = await openWorkspaceWithWorkers({
    home,
    objects: store.objects,
    runner,
    onDiskFull,
  }).catch((error: unknown) => {
    store.close()
    throw error
  })
  const agent = createAgent({ store, environment, models, scripts: DEMO_SCRIPTS })
  const external = createExternalDriver({ tools: agent.tools })
  const driver = routeDrivers({ agent, external, workspace })
  const kernel = await openKernel({ store, workspace, environment, driver, resolver })
  const features = await openFeatures(kernel, agent, external)

  async function close() {
    await features.terminals.close()
    await kernel.close()
    await Promise.all([agent, external, ...Object.values(features)].map((part) => part.close()))
    await workspace.close()
    store.close()
  }

  let closed: Promise<void> | undefined
  return { kernel, agent, ...features, offerContainers: workspace.offer, close: () => (closed ??= close()) }
}
