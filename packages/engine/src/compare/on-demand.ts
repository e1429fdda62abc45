import { availableParallelism } from 'node:os'
import { AnabranchError, type StartChecks } from '@anabranch/core'
import { checkHasFiles, type Kernel, resolvePoint } from '@anabranch/graph'
import pLimit from 'p-limit'
import { type CheckTask, planCheck } from './checker.ts'

/** A test suite tends to use several cores, and a starved one fails by its timeouts. */
const AT_ONCE = Math.min(4, Math.ceil(availableParallelism() / 2))

/** Runs one check on the files of each step, without changing any branch's verdict. */
export function planChecks(kernel: Kernel, request: StartChecks): CheckTask {
  const points = request.steps.map((given) => resolvePoint(kernel, given))
  const [first] = points
  if (!first || points.some(({ step }) => step.run !== first.step.run)) {
    throw new AnabranchError('other-run', 'The steps to check must belong to one run.', {
      hint: 'Start a check for each run.',
    })
  }
  const steps = new Map(points.map(({ step }) => [step.id, step]))
  for (const step of steps.values()) checkHasFiles(step)

  const { run } = first.step
  const plan = planCheck(kernel, run, first.branch, request)
  return {
    subject: { run, kind: 'steps', branch: null, pending: [...steps.keys()] },
    plan,
    work: async (check) => {
      await pLimit(AT_ONCE).map(steps.values(), (step) => check(step))
      return null
    },
  }
}
