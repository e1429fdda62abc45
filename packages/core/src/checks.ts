import type { Branch } from './schemas/branch.ts'
import type { CheckOutcome } from './schemas/outcomes.ts'
import type { Run } from './schemas/run.ts'
import type { Step } from './schemas/step.ts'

/** The latest outcome of each command on some steps, which come newest first. */
export function latestChecks(steps: readonly Pick<Step, 'check' | 'checks'>[]): CheckOutcome[] {
  const all = steps.flatMap((step) => step.checks ?? step.check ?? [])
  return all.filter((check, at) => all.findIndex(({ command }) => command === check.command) === at)
}

/** The commands that count as a branch's check: the one that it has now, and the one that it ended with. */
export function ownCommands(run: Run, { options, result }: Branch): string[] {
  const { check = run.options.check } = options
  return [check, result?.check?.command].flatMap((command) => command ?? [])
}

/** Sets the outcome of the first of `commands` that has one apart from the others. */
export function splitChecks(checks: readonly CheckOutcome[], commands: readonly string[]) {
  const [check] = commands.flatMap((own) => checks.filter(({ command }) => command === own))
  return { check, otherChecks: checks.filter((each) => each !== check) }
}

export const hasPassed = ({ passes, runs }: CheckOutcome) => passes === runs
