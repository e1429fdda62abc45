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
import { type Needs, resolveBranch, resolvePoint, resolveStep, runOf } from '@anabranch/graph'
import { EMPTY_TREE } from '@anabranch/trees'
import { describeGitState } from '@anabranch/workspace'
import { setUpBuiltin } from './builtin-settings.ts'
import { resolveFolder } from './projects.ts'

export type RunsDeps = Needs<
  'workspace' | 'events' | 'environment' | 'environments' | 'closing' | 'scheduler' | 'launcher' | 'drivers'
> & { agent: Agent; external: ExternalDriver }

/** Starts runs, and asks the agent about their context. */
export function createRuns(deps: RunsDeps) {
  const { agent, external } = deps
  const { objects } = deps.store

  /** Refuses an agent that cannot run. Its settings may need the first snapshot, so they come later. */
  async function admit(request: StartRun, environment: Environment) {
    const { agent: name = 'builtin', webSearch } = request
    if (name === 'builtin') {
      const choice = await admitModel(agent.models, environment, request, undefined, webSearch)
      const hide = [...(request.options?.hide ?? []), ...(request.branchOptions?.hide ?? [])]
      return (run: Pick<RunRecord, 'id' | 'project' | 'start'>, signal: AbortSignal) =>
        setUpBuiltin(deps, { run, choice, environment, hide, webSearch, signal })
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
    const { environment = deps.environment } = request
    const project = request.project === null ? null : await resolveFolder(request.project, environment)
    const task = { ...request, origin: request.origin ?? 'person', options: request.branchOptions }
    const instruction = await deps.launcher.composeInstruction(null, task, project)
    const setUp = await admit(request, environment)
    const id = newRunId()
    const onProgress = (done: number, total: number | null) =>
      deps.events.progress({ task: request.task ?? id, label: 'Reading the project', done, total })
    const aborted = AbortSignal.any([deps.closing, ...(signal ? [signal] : [])])
    const git = project ? describeGitState(project, environment.shell) : undefined
    const snapshot = project
      ? await deps.workspace.begin(id, project, {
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
      return deps.launcher.createRun({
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
      await deps.workspace.remove(id)
      throw error
    }
  }

  /** A running branch compacts between two model calls. */
  async function compact(given: string, { environment }: { environment?: Environment } = {}) {
    const { id, settings } = resolveBranch(deps, given)
    const name = deps.history.settings(settings).agent
    if (name) {
      throw new AnabranchError('cannot-compact', `${agentTitle(name)} compacts its context by itself.`, {
        hint: 'To start from a summary, fork it with the built-in agent and compact that fork.',
      })
    }
    return deps.scheduler.withLock(id, async () => {
      const branch = deps.store.branches.get(id)
      await agent.compact(deps.drivers.openHandle(branch, { environment }), deps.closing).finally(() => {
        if (!isActive(branch)) deps.events.clear(branch)
      })
      return deps.store.branches.get(id)
    })
  }

  function subjectOf(given: string, environment?: Environment): EstimateSubject {
    const { step, branch } = resolvePoint(deps, given)
    const { cacheTtl } = runOf(deps, step.run).options
    return {
      step,
      cacheTtl,
      objects,
      history: deps.history,
      environment: environment ?? deps.environments.of(branch),
    }
  }

  return {
    start,
    compact,
    listAgents: (environment = deps.environment) => listAgents(environment),
    context: (step: string) => describeContext(agent.models, subjectOf(step)),
    estimate: (step: string, input: EstimateInput) =>
      estimateForks(agent.models, subjectOf(step, input.environment), input),
    request: (step: string) => requestAt({ objects, history: deps.history }, resolveStep(deps, step).id),
    close() {},
  }
}
