import type { Agent } from '@anabranch/agent'
import type { ExternalDriver } from '@anabranch/agents'
import type { RunId } from '@anabranch/core'
import type { KernelParts } from '@anabranch/graph'
import { createApply } from './apply/feature.ts'
import { createCheckouts } from './checkouts/checkouts.ts'
import { createCompare } from './compare/compare.ts'
import { createDemo } from './demo/demo.ts'
import { createEditor } from './editor/editor.ts'
import { createEdits } from './edits/edits.ts'
import { createExecs } from './exec/exec.ts'
import { createExports } from './export/downloads.ts'
import { createImports } from './import/feature.ts'
import { createInspect } from './inspect/inspect.ts'
import { createJobs } from './jobs/jobs.ts'
import { createMerges } from './merges/merges.ts'
import { createPreviews } from './previews/previews.ts'
import { createPrivacy } from './privacy/privacy.ts'
import { createReconcile } from './reconcile/reconcile.ts'
import { createRecordings } from './recording/recordings.ts'
import { createProjects } from './runs/projects.ts'
import { createRuns } from './runs/runs.ts'
import { createScripts } from './scripts/scripts.ts'
import { createSearch } from './search/search.ts'
import { createServices } from './services/services.ts'
import { createTerminals } from './terminal/terminals.ts'
import { createUpkeep } from './upkeep/upkeep.ts'

/** Gives each feature what it names: parts of the kernel, an agent, and other features. */
export async function openFeatures(kernel: KernelParts, agent: Agent, external: ExternalDriver) {
  const { workspace, commands, events, environment, environments, closing, scheduler } = kernel
  const { control, launcher, fileSteps, checker, merger, operations, listener, drivers, importer } = kernel
  const records = { store: kernel.store, history: kernel.history }
  const files = { ...records, workspace }
  const freeObjects = (): Promise<unknown> => upkeep.freeObjects()
  const unkeptFiles = (run: RunId) => [...execs.unkeptFiles(run), ...merges.unkeptFiles(run)]

  const jobs = createJobs({ closing })
  const privacy = createPrivacy({ ...files, environment, environments })
  const checkouts = createCheckouts({ ...files, commands, closing })
  const edits = createEdits({ ...files, commands, scheduler, launcher, fileSteps })
  const reconcile = createReconcile({ ...records, closing, launcher })
  const execs = createExecs({ ...files, commands, jobs, edits, freeObjects })
  const merges = createMerges({ ...records, closing, scheduler, control, launcher, checker, merger, jobs })
  const upkeep = createUpkeep({ ...files, closing, scheduler, control, unkeptFiles })
  const apply = await createApply({
    ...files,
    commands,
    environment,
    closing,
    scheduler,
    importer,
    control,
    fileSteps,
    operations,
    drivers,
    privacy,
  })
  const callers = { environment, environments, closing }
  return {
    privacy,
    checkouts,
    edits,
    reconcile,
    execs,
    merges,
    upkeep,
    apply,
    runs: createRuns({ ...files, ...callers, events, scheduler, launcher, drivers, agent, external }),
    projects: createProjects({ ...records, environment }),
    demo: createDemo({ ...records, launcher, agent }),
    scripts: createScripts({ ...records, ...callers, control, launcher, models: agent.models }),
    inspect: createInspect({ ...files, privacy }),
    search: createSearch({ ...records, closing }),
    compare: createCompare({
      ...records,
      commands,
      events,
      environments,
      closing,
      launcher,
      checker,
      jobs,
      reconcile,
    }),
    services: createServices({ ...files, scheduler, edits }),
    terminals: createTerminals({ ...files, scheduler, jobs, checkouts, edits }),
    previews: createPreviews({ ...files, commands, environments, closing, jobs, checkouts }),
    recordings: createRecordings({ ...files, ...callers, scheduler, listener, edits, apply }),
    exports: createExports({ ...records, environments, closing, privacy }),
    imports: await createImports({ ...files, ...callers, events, importer, drivers, agent, apply }),
    editor: await createEditor({ ...files, closing, scheduler, operations, edits }),
  }
}
