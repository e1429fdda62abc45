import {
  type Agent,
  admitModel,
  describeContext,
  type EstimateSubject,
  estimateForks,
  listMcpTools,
  requestAt,
} from '@anabranch/agent'
import {
  type BranchRecord,
  type Environment,
  type EstimateInput,
  isActive,
  newBranchId,
  newRunId,
  type StartRun,
} from '@anabranch/core'
import {
  composeInstruction,
  createRun,
  environmentOf,
  type Kernel,
  openHandle,
  resolveBranch,
  resolvePoint,
  resolveStep,
  runOf,
  withoutHidden,
} from '@anabranch/graph'
import { EMPTY_TREE } from '@anabranch/trees'
import { describeGitState } from '@anabranch/workspace'
import { resolveFolder } from './folders.ts'

export type Runs = ReturnType<typeof createRuns>

/** Starts runs, and asks the agent about their context. */
export function createRuns({ kernel, agent }: { kernel: Kernel; agent: Agent }) {
  const { objects } = kernel.store

  /** Checks everything, takes the first snapshot, and only then records the run. Returns its root branch. */
  async function start(request: StartRun, signal?: AbortSignal): Promise<BranchRecord> {
    const { environment = kernel.environment, webSearch } = request
    const project = request.project === null ? null : await resolveFolder(request.project, environment)
    const task = { ...request, origin: request.origin ?? 'person', options: request.branchOptions }
    const instruction = await composeInstruction(kernel, null, task, project)
    const choice = await admitModel(agent.models, environment, request, undefined, webSearch)
    const id = newRunId()
    const onProgress = (done: number, total: number | null) =>
      kernel.events.progress({ task: request.task ?? id, label: 'Reading the project', done, total })
    const aborted = AbortSignal.any([kernel.closing, ...(signal ? [signal] : [])])
    const git = project ? describeGitState(project, environment.shell) : undefined
    const snapshot = project
      ? await kernel.workspace.begin(id, project, {
          onProgress,
          signal: aborted,
          variables: environment.shell,
        })
      : { files: { tree: EMPTY_TREE, layers: null }, notices: [] }
    try {
      const mcp = await listMcpTools(agent.mcp, project, environment, aborted)
      aborted.throwIfAborted()
      const start = snapshot.files
      const view = kernel.workspace.view({ run: id, project, branch: newBranchId() }, start)
      const hide = [...(request.options?.hide ?? []), ...(request.branchOptions?.hide ?? [])]
      const setup = await agent.setups.read(project, environment, withoutHidden(view, project, hide))
      const settings = agent.settingsFor(choice, { project, setup }, { tools: mcp.tools, webSearch })
      const notices = [...snapshot.notices, ...setup.notices, ...mcp.notices]
      return createRun(kernel, {
        ...request,
        id,
        project,
        environment,
        start,
        settings,
        instruction,
        notices,
        git: await git,
      })
    } catch (error) {
      await kernel.workspace.remove(id)
      throw error
    }
  }

  /** A running branch compacts between two model calls. */
  async function compact(given: string, { environment }: { environment?: Environment } = {}) {
    const { id } = resolveBranch(kernel, given)
    return kernel.scheduler.withLock(id, async () => {
      const branch = kernel.store.branches.get(id)
      await agent.compact(openHandle(kernel, branch, { environment }), kernel.closing).finally(() => {
        if (!isActive(branch)) kernel.events.clear(branch)
      })
      return kernel.store.branches.get(id)
    })
  }

  function subjectOf(given: string, environment?: Environment): EstimateSubject {
    const { step, branch } = resolvePoint(kernel, given)
    const { cacheTtl } = runOf(kernel, step.run).options
    return {
      step,
      cacheTtl,
      objects,
      history: kernel.history,
      environment: environment ?? environmentOf(kernel, branch),
    }
  }

  return {
    start,
    compact,
    context: (step: string) => describeContext(agent.models, subjectOf(step)),
    estimate: (step: string, input: EstimateInput) =>
      estimateForks(agent.models, subjectOf(step, input.environment), input),
    request: (step: string) => requestAt({ objects, history: kernel.history }, resolveStep(kernel, step).id),
    close() {},
  }
}
