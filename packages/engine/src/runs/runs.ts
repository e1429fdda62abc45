import {
  type Agent,
  admitModel,
  describeContext,
  type EstimateSubject,
  estimateForks,
  requestAt,
} from '@anabranch/agent'
import { type ExternalDriver, listAgents } from '@anabranch/agents'
import {
  AnabranchError,
  agentTitle,
  type BranchRecord,
  type Environment,
  type EstimateInput,
  isActive,
  newRunId,
  type RunRecord,
  type Settings,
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
} from '@anabranch/graph'
import { EMPTY_TREE } from '@anabranch/trees'
import { describeGitState } from '@anabranch/workspace'
import { setUpBuiltin } from './builtin-settings.ts'
import { resolveFolder } from './folders.ts'

/** Starts runs, and asks the agent about their context. */
export function createRuns({
  kernel,
  agent,
  external,
}: {
  kernel: Kernel
  agent: Agent
  external: ExternalDriver
}) {
  const { objects } = kernel.store

  /** Refuses an agent that cannot run. Its settings may need the first snapshot, so they come later. */
  async function admit(request: StartRun, environment: Environment) {
    const { agent: name = 'builtin', webSearch } = request
    if (name === 'builtin') {
      const choice = await admitModel(agent.models, environment, request, undefined, webSearch)
      const hide = [...(request.options?.hide ?? []), ...(request.branchOptions?.hide ?? [])]
      return (run: Pick<RunRecord, 'id' | 'project' | 'start'>, signal: AbortSignal) =>
        setUpBuiltin({ ...kernel, agent }, { run, choice, environment, hide, webSearch, signal })
    }
    if (webSearch) {
      throw new AnabranchError(
        'cannot-search',
        `${agentTitle(name)} has its own setting for searching the web.`,
        {
          hint: 'Leave web search out here.',
        },
      )
    }
    const settings = structuredClone(await external.admit(name, request, environment)) as Settings
    return async () => ({ settings, notices: [] })
  }

  /** Checks everything, takes the first snapshot, and only then records the run. Returns its root branch. */
  async function start(request: StartRun, signal?: AbortSignal): Promise<BranchRecord> {
    const { environment = kernel.environment } = request
    const project = request.project === null ? null : await resolveFolder(request.project, environment)
    const task = { ...request, origin: request.origin ?? 'person', options: request.branchOptions }
    const instruction = await composeInstruction(kernel, null, task, project)
    const setUp = await admit(request, environment)
    const id = newRunId()
    const onProgress = (done: number, total: number | null) =>
      kernel.events.progress({ task: request.task ?? id, label: 'Reading the project', done, total })
    const aborted = AbortSignal.any([kernel.closing, ...(signal ? [signal] : [])])
    const git = project ? describeGitState(project, environment.shell) : undefined
    const snapshot = project
      ? await kernel.workspace.begin(id, project, {
          onProgress,
          prepare: true,
          signal: aborted,
          variables: environment.shell,
        })
      : { files: { tree: EMPTY_TREE, layers: null }, notices: [] }
    try {
      const start = snapshot.files
      const { settings, notices } = await setUp({ id, project, start }, aborted)
      aborted.throwIfAborted()
      return createRun(kernel, {
        ...request,
        id,
        project,
        environment,
        start,
        settings,
        instruction,
        notices: [...snapshot.notices, ...notices],
        git: await git,
      })
    } catch (error) {
      await kernel.workspace.remove(id)
      throw error
    }
  }

  /** A running branch compacts between two model calls. */
  async function compact(given: string, { environment }: { environment?: Environment } = {}) {
    const { id, settings } = resolveBranch(kernel, given)
    const name = kernel.history.settings(settings).agent
    if (name) {
      throw new AnabranchError('cannot-compact', `${agentTitle(name)} compacts its context by itself.`, {
        hint: 'To start from a summary, fork it with the built-in agent and compact that fork.',
      })
    }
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
    listAgents: (environment = kernel.environment) => listAgents(environment),
    context: (step: string) => describeContext(agent.models, subjectOf(step)),
    estimate: (step: string, input: EstimateInput) =>
      estimateForks(agent.models, subjectOf(step, input.environment), input),
    request: (step: string) => requestAt({ objects, history: kernel.history }, resolveStep(kernel, step).id),
    close() {},
  }
}
