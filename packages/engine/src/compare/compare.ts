import { randomUUID } from 'node:crypto'
import {
  AnabranchError,
  type AskJudge,
  type CheckJob,
  headline,
  type RunId,
  type StartBisect,
  type StartChecks,
  toAnabranchError,
} from '@anabranch/core'
import type { Needs } from '@anabranch/graph'
import type { Jobs } from '../jobs/jobs.ts'
import type { Reconcile } from '../reconcile/reconcile.ts'
import { planBisect } from './bisect.ts'
import { announce, type CheckTask, checkerFor } from './checker.ts'
import { askJudge } from './judge.ts'
import { planChecks } from './on-demand.ts'

export type CompareDeps = Needs<
  'commands' | 'events' | 'environments' | 'closing' | 'launcher' | 'checker'
> & { jobs: Jobs; reconcile: Reconcile }

/** Checks on demand, bisect, and the judge. */
export function createCompare(deps: CompareDeps) {
  const checks = deps.jobs.register<CheckJob>({
    keep: 50,
    unknown: (id) =>
      new AnabranchError('unknown-check', `There is no check job "${headline(id)}".`, {
        hint: 'It was dismissed, or the server has restarted. What it found so far is recorded on the steps.',
        kind: 'not-found',
      }),
  })

  function start({ subject, plan, work }: CheckTask): CheckJob {
    const { command, repeat } = plan
    const blank = { checked: [], finding: null, error: null }
    const job: CheckJob = { id: randomUUID(), ...subject, command, repeat, status: 'running', ...blank }
    checks.start(job.id, job, async (signal) => {
      try {
        announce(deps, job)
        job.finding = await work(checkerFor(deps, job, plan, signal))
        job.status = 'ended'
      } catch (error) {
        job.status = signal.aborted ? 'stopped' : 'failed'
        job.error = signal.aborted ? null : toAnabranchError(error).toJSON()
        // Its other checks may still be running.
        void checks.find(job.id)?.stop()
      }
      announce(deps, job, { pending: [] })
    })
    return { ...job }
  }

  return {
    check: (request: StartChecks) => start(planChecks(deps, request)),
    bisect: (branch: string, request: StartBisect) => start(planBisect(deps, branch, request)),
    judge: (request: AskJudge) => askJudge(deps, request),
    job: (id: string): CheckJob => ({ ...checks.get(id).state }),
    jobsOf: (run: RunId) => checks.list().flatMap(({ state }) => (state.run === run ? [{ ...state }] : [])),
    async stop(id: string): Promise<CheckJob> {
      const { state, stop } = checks.get(id)
      await stop()
      return { ...state }
    },
    forget: async (id: string) => announce(deps, await checks.forget(id)),
    close: checks.close,
  }
}
