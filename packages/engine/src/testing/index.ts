// For tests and benchmarks: a real engine on a temporary data folder, against the strict model server.

import {
  type Branch,
  type BranchId,
  environmentFrom,
  type Fork,
  isActive,
  type StartRun,
} from '@anabranch/core'
import { resolveBranch, resolveStep, viewBranch, viewLog } from '@anabranch/graph'
import {
  type Files,
  type ModelServer,
  type ModelServerOptions,
  startModelServer,
  tempFolder,
  until,
  writeFiles,
} from '@anabranch/testkit'
import { walkFiles } from '@anabranch/trees'
import { type EngineOptions, openEngine } from '../open.ts'

export interface HarnessOptions extends ModelServerOptions, Pick<EngineOptions, 'runner' | 'resolver'> {
  home?: string
  registry?: EngineOptions['models']
  /** The project's files. Left out, runs have no project. */
  files?: Files
  /** Where they are written. By default, a new folder. */
  project?: string
  /** The caller's, in place of a bare shell with the server's key. */
  variables?(model: ModelServer): Record<string, string>
}

export type Harness = Awaited<ReturnType<typeof startHarness>>

/** `run`, `fork` and `send` wait for rest; `startRun` and `startFork` do not. Commands need no approval unless `options` say so. */
export async function startHarness({
  files,
  home = tempFolder(),
  runner = 'directory',
  resolver,
  registry,
  project: folder,
  variables = (model) => ({ PATH: process.env.PATH ?? '', HOME: tempFolder(), ...model.env }),
  ...server
}: HarnessOptions) {
  const model = await startModelServer(server)
  const project = folder ?? (files ? tempFolder() : null)
  if (project && files) writeFiles(project, files)
  const environment = environmentFrom(variables(model), project)
  const open = () => openEngine({ home, environment, runner, resolver, models: registry })
  let engine = await open()

  const branch = (id: string): Branch => viewBranch(engine.kernel, resolveBranch(engine.kernel, id))

  async function rest({ id }: { id: BranchId }): Promise<Branch> {
    await until(() => !isActive(engine.kernel.store.branches.get(id)))
    await engine.kernel.scheduler.settled(id)
    return branch(id)
  }

  const begin = (prompt: string, request: Partial<StartRun> = {}) =>
    engine.runs.start({ prompt, project, ...request, options: { autoApprove: true, ...request.options } })

  const startFork = (step: string, prompts: readonly (string | undefined)[], request: Partial<Fork> = {}) =>
    engine.kernel.control.forkStep(step, { variants: prompts.map((prompt) => ({ prompt })), ...request })

  return {
    model,
    home,
    project,
    environment,
    get engine() {
      return engine
    },
    get kernel() {
      return engine.kernel
    },
    branch,
    rest,
    startRun: begin,
    startFork,
    run: async (...input: Parameters<typeof begin>) => rest(await begin(...input)),
    fork: async (...input: Parameters<typeof startFork>) =>
      Promise.all((await startFork(...input)).map(rest)),
    send: async (id: string, prompt: string) =>
      rest(await engine.kernel.control.sendToBranch(id, { prompt })),
    log: (id: string) => viewLog(engine.kernel, resolveBranch(engine.kernel, id)),
    /** The tracked files at a step or a branch's head, as text. */
    filesAt(given: string): Record<string, string> {
      const { objects } = engine.kernel.store
      const entries = [...walkFiles(objects, resolveStep(engine.kernel, given).tree)]
      return Object.fromEntries(
        entries.map(([path, { hash }]) => [path, Buffer.from(objects.read(hash)).toString()]),
      )
    },
    async restart() {
      await engine.close()
      engine = await open()
    },
    async close() {
      await engine.close()
      await model.close()
    },
  }
}
