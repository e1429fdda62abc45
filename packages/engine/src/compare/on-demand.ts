import { availableParallelism } from 'node:os'
import type { StartChecks } from '@anabranch/core'
import { resolvePoints } from '@anabranch/graph'
import pLimit from 'p-limit'
import { type CheckTask, planCheck } from './checker.ts'
import type { CompareDeps } from './compare.ts'

/** A test suite tends to use several cores, and a starved one fails by its timeouts. */
const AT_ONCE = Math.min(4, Math.ceil(availableParallelism() / 2))

/** Runs one check on the files of each step, without changing any branch's verdict. */
export function planChecks(deps: CompareDeps, request: StartChecks): CheckTask {
  const { run, points } = resolvePoints(deps, request.steps)
  const steps = new Map(points.map(({ step }) => [step.id, step]))
  const plan = planCheck(deps, run, points[0]?.branch, request)
  return {
    subject: { run, kind: 'steps', branch: null, pending: [...steps.keys()] },
    plan,
    work: async (check) => {
      await pLimit(deps.commands.checksAtOnce(plan.owner ?? { run, options: {} }) ?? AT_ONCE).map(
        steps.values(),
        (step) => check(step),
      )
      return null
    },
  }
}
