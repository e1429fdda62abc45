import {
  type BranchRecord,
  type Files,
  headline,
  type Instruction,
  type ModelChoice,
  type Notice,
  newRunId,
  type RunOptions,
  type RunRecord,
  type StartRun,
  type ToolDefinition,
} from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/workspace'
import { wakeAllowed } from '../branches/approvals.ts'
import { createFresh, withOptions } from '../branches/create.ts'
import { composeInstruction } from '../branches/instruction.ts'
import type { Engine } from '../engine.ts'
import { listMcpTools } from '../mcp/listing.ts'
import { checkModelAccess, chooseModel } from '../model/index.ts'
import { checkCanSearch, WEB_SEARCH } from '../model/web-search.ts'
import { resolveRun, runOf } from '../record/resolve.ts'
import { resolveFolder } from './folders.ts'
import { defaultRunOptions } from './options.ts'
import { recordSettings } from './settings.ts'

/** Checks everything, takes the first snapshot, and only then records the run. Returns its root branch. */
export async function startRun(
  engine: Engine,
  request: StartRun,
  signal?: AbortSignal,
): Promise<BranchRecord> {
  const environment = request.environment ?? engine.environment
  const project = request.project === null ? null : await resolveFolder(request.project, environment)
  const task = { ...request, origin: request.origin ?? 'person', options: request.branchOptions }
  const instruction = await composeInstruction(engine, null, task, project)
  const choice = chooseModel(engine, environment, request)
  if (request.webSearch) checkCanSearch(choice)
  await checkModelAccess(engine, environment, choice)

  const id = newRunId()
  const onProgress = (done: number, total: number | null) =>
    engine.live.progress({ task: request.task ?? id, label: 'Reading the project', done, total })
  const aborted = AbortSignal.any([engine.closing, ...(signal ? [signal] : [])])
  const { files, notices } = project
    ? await engine.workspace.begin(id, project, { onProgress, signal: aborted, variables: environment.shell })
    : { files: { tree: EMPTY_TREE, layers: null }, notices: [] }
  try {
    const mcp = await listMcpTools(engine, project, environment, aborted)
    aborted.throwIfAborted()
    const beginning = {
      files,
      notices: [...notices, ...mcp.notices],
      choice,
      instruction,
      mcpTools: mcp.tools,
    }
    return beginRun(engine, { ...request, id, project, environment }, beginning)
  } catch (error) {
    await engine.workspace.remove(id)
    throw error
  }
}

interface Beginning {
  files: Files
  notices: readonly Notice[]
  choice: ModelChoice
  instruction: Instruction
  mcpTools?: ToolDefinition[]
}

export function beginRun(
  engine: Engine,
  request: Omit<StartRun, 'prompt'> & Pick<RunRecord, 'id'>,
  beginning: Beginning,
): BranchRecord {
  const { files, notices, choice, instruction } = beginning
  const now = Date.now()
  const run: RunRecord = {
    id: request.id,
    title: request.title ?? headline(instruction.text, 80),
    project: request.project,
    start: files,
    options: withOptions(defaultRunOptions(), request.options),
    scripted: choice.provider === 'demo',
    archived: false,
    hidden: false,
    createdAt: now,
    updatedAt: now,
  }
  const root = engine.store.transaction(() => {
    engine.store.runs.add(run)
    const settings = recordSettings(engine, choice, run.project, files.tree, {
      tools: beginning.mcpTools,
      serverTools: request.webSearch ? WEB_SEARCH : undefined,
    })
    const brood = {
      parent: undefined,
      origin: instruction.origin,
      settings,
      environment: request.environment ?? engine.environment,
    }
    return createFresh(engine, run, null, brood, {
      instruction,
      notices,
      label: request.label,
      options: request.branchOptions,
    })
  })
  engine.loops.start(root.id)
  return root
}

export function changeRun(
  engine: Engine,
  given: string,
  change: { title?: string; archived?: boolean; options?: Partial<RunOptions> },
) {
  const run = resolveRun(engine, given)
  engine.store.runs.update(run, {
    title: change.title ?? run.title,
    archived: change.archived ?? run.archived,
    options: withOptions(run.options, change.options),
  })
  wakeAllowed(engine, run)
  return runOf(engine, run.id)
}
