import { chooseModel, isProtocol, type ModelRegistry, onboard } from '@anabranch/agent'
import type { AddRoot, BranchRecord, Onboard, RunId } from '@anabranch/core'
import { type Needs, resolveBranch, resolvePoint, resolveRun } from '@anabranch/graph'

export type ScriptsDeps = Needs<'environment' | 'environments' | 'closing' | 'control' | 'launcher'> & {
  models: ModelRegistry
}

/** What scripts need beyond forks and merges. */
export function createScripts(deps: ScriptsDeps) {
  const stopAll = (branches: readonly BranchRecord[]) =>
    Promise.all(branches.map(({ id }) => deps.control.stopBranch(id)))

  return {
    addRoot(given: string, request: AddRoot): Promise<BranchRecord> {
      const run = resolveRun(deps, given)
      if (request.origin !== 'script' || run.scripted || (request.agent ?? 'builtin') !== 'builtin')
        return deps.launcher.addRoot(run, request)
      // The first root's model may be one that a script wanted for that root alone.
      const { provider, model, effort } = chooseModel(
        deps.models,
        request.environment ?? deps.environment,
        request,
      )
      return deps.launcher.addRoot(run, {
        ...request,
        agent: 'builtin',
        model,
        effort,
        ...(isProtocol(provider) && { provider }),
      })
    },

    /** Returns the task branches as they start, once the interview is over. A script that hangs up stops the interview. */
    async onboard(given: string, request: Onboard, hangUp: AbortSignal): Promise<BranchRecord[]> {
      const { origin = 'person' } = request
      const { step: from, branch } = resolvePoint(deps, given)
      const parent = branch ?? resolveBranch(deps, from.branch)
      const signal = origin === 'script' ? AbortSignal.any([hangUp, deps.closing]) : deps.closing
      const environment = request.environment ?? deps.environments.of(parent)
      const delegation = deps.launcher.delegateRequest({ parent, from, origin, environment, signal })
      return onboard(delegation, request.tasks).catch(async (error) => {
        if (!deps.closing.aborted) await stopAll(delegation.made())
        throw error
      })
    },

    /** Stops what a script started in a run, and what those agents started in turn. */
    async stop(run: RunId): Promise<void> {
      if (deps.closing.aborted) return
      const branches = deps.store.branches.ofRun(run)
      await stopAll(
        branches.filter(({ origin, status, hidden }) => origin === 'script' && status !== 'ended' && !hidden),
      )
    },

    /** Lets a branch's context leave memory once no fork needs it. The record stays. */
    release: (given: string) => deps.history.forget(resolveBranch(deps, given).head),
    close() {},
  }
}
