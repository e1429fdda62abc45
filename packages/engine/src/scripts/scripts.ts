import { chooseModel, isProtocol, type ModelRegistry, onboard } from '@anabranch/agent'
import type { AddRoot, BranchRecord, Onboard, RunId } from '@anabranch/core'
import {
  addRoot,
  delegateRequest,
  environmentOf,
  type Kernel,
  resolveBranch,
  resolvePoint,
  resolveRun,
  stopBranch,
} from '@anabranch/graph'

/** What scripts need beyond forks and merges. */
export function createScripts({ kernel, models }: { kernel: Kernel; models: ModelRegistry }) {
  const stopAll = (branches: readonly BranchRecord[]) =>
    Promise.all(branches.map(({ id }) => stopBranch(kernel, id)))

  return {
    addRoot(given: string, request: AddRoot): Promise<BranchRecord> {
      const run = resolveRun(kernel, given)
      if (request.origin !== 'script' || run.scripted || (request.agent ?? 'builtin') !== 'builtin')
        return addRoot(kernel, run, request)
      // The first root's model may be one that a script wanted for that root alone.
      const { provider, model, effort } = chooseModel(
        models,
        request.environment ?? kernel.environment,
        request,
      )
      return addRoot(kernel, run, {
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
      const { step: from, branch } = resolvePoint(kernel, given)
      const parent = branch ?? resolveBranch(kernel, from.branch)
      const signal = origin === 'script' ? AbortSignal.any([hangUp, kernel.closing]) : kernel.closing
      const environment = request.environment ?? environmentOf(kernel, parent)
      const delegation = delegateRequest(kernel, { parent, from, origin, environment, signal })
      return onboard(delegation, request.tasks).catch(async (error) => {
        if (!kernel.closing.aborted) await stopAll(delegation.made())
        throw error
      })
    },

    /** Stops what a script started in a run, and what those agents started in turn. */
    async stop(run: RunId): Promise<void> {
      if (kernel.closing.aborted) return
      const branches = kernel.store.branches.ofRun(run)
      await stopAll(
        branches.filter(({ origin, status, hidden }) => origin === 'script' && status !== 'ended' && !hidden),
      )
    },

    /** Lets a branch's context leave memory once no fork needs it. The record stays. */
    release: (given: string) => kernel.history.forget(resolveBranch(kernel, given).head),
    close() {},
  }
}
