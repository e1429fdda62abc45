import { availableParallelism } from 'node:os'
import { AnabranchError, type CheckJob, type StartChecks, type StepRecord } from '@anabranch/core'
import type { Engine } from '../engine.ts'
import { resolvePoint } from '../record/resolve.ts'
import { planCheck, startJob } from './jobs.ts'

/** A test suite tends to use several cores, and a starved one fails by its timeouts. */
const AT_ONCE = Math.min(4, Math.ceil(availableParallelism() / 2))

export const noFilesAt = (step: StepRecord) =>
  new AnabranchError('no-files', `"${step.name}" was read from another agent's log, which holds no files.`, {
    hint: 'Fork it, and check the fork.',
  })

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
  for (const step of steps.values()) if (step.detail.imported) throw noFilesAt(step)

  const { run } = first.step
  const plan = planCheck(engine, run, first.branch, request)
  return startJob(
    engine,
    { run, kind: 'steps', branch: null, pending: [...steps.keys()] },
    plan,
    async (check) => {
      const queue = steps.values()
      const takeTurns = async () => {
        for (const step of queue) await check(step)
      }
      await Promise.all(Array.from({ length: AT_ONCE }, takeTurns))
      return null
    },
  )
}
