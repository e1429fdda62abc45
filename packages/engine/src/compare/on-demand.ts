import { availableParallelism } from 'node:os'
import { AnabranchError, type CheckJob, type StartChecks } from '@anabranch/core'
import { inLanes } from '@anabranch/workspace'
import type { Engine } from '../engine.ts'
import { checkHasFiles } from '../inspect/has-files.ts'
import { resolvePoint } from '../record/resolve.ts'
import { planCheck, startJob } from './jobs.ts'

/** A test suite tends to use several cores, and a starved one fails by its timeouts. */
const AT_ONCE = Math.min(4, Math.ceil(availableParallelism() / 2))

/** Runs one check on the files of each step, without changing any branch's verdict. */
export function startChecks(engine: Engine, request: StartChecks): CheckJob {
  const points = request.steps.map((given) => resolvePoint(engine, given))
  const [first] = points
  if (!first || points.some(({ step }) => step.run !== first.step.run)) {
    throw new AnabranchError('other-run', 'The steps to check must belong to one run.', {
      hint: 'Start a check for each run.',
    })
  }
  const steps = new Map(points.map(({ step }) => [step.id, step]))
  for (const step of steps.values()) checkHasFiles(step)

  const { run } = first.step
  const plan = planCheck(engine, run, first.branch, request)
  return startJob(
    engine,
    { run, kind: 'steps', branch: null, pending: [...steps.keys()] },
    plan,
    async (check) => {
      await inLanes(steps.values(), AT_ONCE, async (step) => void (await check(step)))
      return null
    },
  )
}
