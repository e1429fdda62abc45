import { createAgent, type ModelRegistryOptions } from '@anabranch/agent'
import { createExternalDriver } from '@anabranch/agents'
import type { Environment } from '@anabranch/core'
import { type KernelOptions, openKernel } from '@anabranch/graph'
import { openStore } from '@anabranch/store'
import { openWorkspaceWithWorkers, type WorkersOptions } from '@anabranch/workers'
import type { Scope } from '@anabranch/workspace'
import { createApply } from './apply/feature.ts'
import { createCompare } from './compare/compare.ts'
import { createDemo, DEMO_SCRIPTS } from './demo/demo.ts'
import { createEditor } from './editor/editor.ts'
import { createExecs } from './exec/exec.ts'
import { createImports } from './import/feature.ts'
import { createJobs } from './jobs/jobs.ts'
import { createMerges } from './merges/merges.ts'
import { createPreviews } from './previews/previews.ts'
import { createRecordings } from './recording/recordings.ts'
import { routeDrivers } from './runs/drivers.ts'
import { createRuns } from './runs/runs.ts'
import { createScripts } from './scripts/scripts.ts'
import { createSearch } from './search/search.ts'
import { createTerminals } from './terminal/terminals.ts'
import { createUpkeep } from './upkeep/upkeep.ts'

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
  const jobs = createJobs(kernel)
  const apply = await createApply({ kernel })
  const freeObjects = (): Promise<unknown> => features.upkeep.freeObjects()
  const execs = createExecs({ kernel, jobs, freeObjects })
  const merges = createMerges({ kernel, jobs })
  const features = {
    apply,
    execs,
    merges,
    runs: createRuns({ kernel, agent, external }),
    demo: createDemo({ kernel, agent }),
    scripts: createScripts({ kernel, models: agent.models }),
    compare: createCompare({ kernel, jobs }),
    terminals: createTerminals({ kernel, jobs, home }),
    previews: createPreviews({ kernel, jobs }),
    recordings: createRecordings({ kernel }),
    search: createSearch({ kernel }),
    upkeep: createUpkeep({
      kernel,
      unkeptFiles: (run) => [...execs.unkeptFiles(run), ...merges.unkeptFiles(run)],
    }),
    imports: await createImports({ kernel, agent, apply }),
    editor: await createEditor({ kernel }),
  }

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
